echo $(wc -c)
