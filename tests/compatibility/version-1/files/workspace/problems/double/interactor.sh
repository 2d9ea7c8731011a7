read n <"$1"; echo "$n"; read reply; echo "$reply" >"$2"; test "$reply" -lt 100
