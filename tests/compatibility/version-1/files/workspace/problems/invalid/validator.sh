grep -qx good || { echo "not good" >&2; exit 1; }
