#!/usr/bin/env bash
# Judges Klotski on random trays against brute force, on the generator's roomy trays against
# breadth-first search, and on the 412 classic layouts of $JUDGE_DATA.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
judge() { cargo run --quiet -p judge -- "$@"; }

rustc -O --edition 2021 -o "$scratch/write" scripts/compat/klotski_cases.rs
"$scratch/write" "$scratch/random" 2000
judge run klotski --cases "$scratch/random"

# A roomy tray becomes a case only if the textbook search finishes it in 3 s of CPU time.
rustc -O --edition 2021 -o "$scratch/generator" problems/klotski/generator.rs
rustc -O --edition 2021 -o "$scratch/textbook" problems/klotski/alternatives/time_limit_exceeded/three_sets.rs
mkdir "$scratch/roomy"
for seed in $(seq 100); do
    tray=$scratch/roomy/$seed
    "$scratch/generator" "$seed" 100 >"$tray.in"
    { (ulimit -t 3 && "$scratch/textbook" <"$tray.in" >"$tray.out") || rm "$tray".{in,out}; } 2>/dev/null
done
judge run klotski --cases "$scratch/roomy"

table=${JUDGE_DATA:-}/tables/klotski-412.tsv
if [ -f "$table" ]; then
    mkdir "$scratch/classic"
    tail -n +2 "$table" | cut -f 1,3,5 | while read -r level grid moves; do
        printf '5 4\n%s\nA\n3 1\n' "$(sed 's/[^/]/& /g; s| /|\n|g' <<<"$grid")" >"$scratch/classic/$level.in"
        echo "$moves" >"$scratch/classic/$level.out"
    done
    judge run klotski --cases "$scratch/classic"
else
    echo "JUDGE_DATA holds no tables/klotski-412.tsv, so the classic layouts are not judged."
fi

# The large cases reject these for their time alone, so `verify` cannot tell that they are wrong.
for source in problems/klotski/alternatives/rejected/*.rs; do
    report=$(judge run klotski --solution "$source" --only '[!l]*' --format json) || true
    grep -qE '"verdict": ?"(WA|RE)"' <<<"$report" || { echo "no small case catches $source"; exit 1; }
done
