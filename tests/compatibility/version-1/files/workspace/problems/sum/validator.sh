read a b
if [ "$a" -lt 1 ] || [ "${b:-0}" -lt 1 ]; then echo "not positive" >&2; exit 1; fi
