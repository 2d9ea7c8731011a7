read a b; if [ "$a" -gt 5 ]; then echo 0; else echo $((a + b)); fi
