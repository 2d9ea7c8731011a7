# The brute template.
