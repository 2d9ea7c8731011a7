#!/usr/bin/env bash
# Unpacks this machine's archive far from the checkout. It then judges the five solutions, and C++
# and Python with no Rust on the PATH.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
archive=$(scripts/dist)
tar -xzf "$archive" -C "$scratch" --strip-components 1
export JUDGE_CACHE_DIR=$scratch/cache
"$scratch/judge" run klotski knight-min-steps knights-tour tis-no-spoon uva-10477

mkdir "$scratch/work"
cd "$scratch/work"
echo 'print(sum(map(int, input().split())))' >sum.py
printf '#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << "\\n"; }\n' >sum.cpp
echo 1 2 >sum.in
echo 3 >sum.out
PATH=/usr/bin:/bin "$scratch/judge" run sum.py sum.cpp
