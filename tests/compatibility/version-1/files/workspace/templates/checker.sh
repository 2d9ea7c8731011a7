# The checker template.
