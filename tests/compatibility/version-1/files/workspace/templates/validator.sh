# The validator template.
