# The answer is a script that gives the verdict.
. "$3"
