echo "a trace" >&2
read a b; echo $((a + b))
