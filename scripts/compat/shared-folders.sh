#!/usr/bin/env bash
# Judges Python from a FUSE mount, where the judge trusts no Landlock rule and so runs a copy.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/apt-install bindfs fuse3
cargo build --quiet --locked -p judge
judge=$PWD/target/debug/judge
scratch=$(mktemp -d)
trap 'cd /; fusermount -u "$scratch/shared"; rm -rf "$scratch"' EXIT
export JUDGE_CACHE_DIR=$scratch/cache
mkdir -p "$scratch/real/parts" "$scratch/shared"
bindfs --no-allow-other "$scratch/real" "$scratch/shared"
cd "$scratch/shared"

cat >sum.py <<'PYTHON'
import os
import parts.adding
for file in __file__, parts.adding.__file__:
    assert "/shared/" not in os.path.realpath(file), file
print(parts.adding.add(*map(int, input().split())))
PYTHON
echo 'def add(a, b): return a + b' >parts/adding.py
echo 1 2 >sum.in
echo 3 >sum.out
"$judge" run sum.py

echo 'def add(a, b): return a - b' >parts/adding.py
("$judge" run sum.py || true) | grep '^WA'
