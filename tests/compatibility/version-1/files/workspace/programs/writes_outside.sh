touch "$0.touched"
read a b; echo $((a + b))
