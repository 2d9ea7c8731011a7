#!/usr/bin/env bash
# Replays the knight's tour solution on every board with sides to 24, and on a spread of larger ones.
set -euo pipefail
cd "$(dirname "$0")/../.."

mkdir -p target/compat
rustc -O --edition 2021 -o target/compat/tour_sweep scripts/compat/tour_sweep.rs
table=${JUDGE_DATA:-}/tables/tour-exists.tsv
if [ -f "$table" ]; then
    target/compat/tour_sweep "$table"
else
    echo "JUDGE_DATA has no tables/tour-exists.tsv, so that table is left out."
    target/compat/tour_sweep
fi
