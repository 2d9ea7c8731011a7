# The solution template.
