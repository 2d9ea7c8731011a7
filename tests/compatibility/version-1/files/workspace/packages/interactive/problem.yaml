name: Interactive
validation: custom interactive
