grep -qx good "$2"
