name: Legacy
validator_flags: float_tolerance 1e-3
limits:
  memory: 128
  output: 1
