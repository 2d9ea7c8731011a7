# The school template.
