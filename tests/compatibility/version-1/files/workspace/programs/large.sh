echo 500 500
