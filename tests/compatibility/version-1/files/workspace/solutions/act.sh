# The input is a command.
read -r command; eval "$command"
