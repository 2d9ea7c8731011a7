read a b; if [ "$LOCAL" ]; then echo $((a + b)); fi
