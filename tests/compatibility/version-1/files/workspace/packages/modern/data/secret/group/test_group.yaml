args: [from-args]
output_validator_args: [from-args]
