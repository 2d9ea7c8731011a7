# The generator template.
