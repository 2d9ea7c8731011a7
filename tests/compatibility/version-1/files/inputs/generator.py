print("3\n4 5 6")
