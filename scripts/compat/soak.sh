#!/usr/bin/env bash
# Judges 10,000 right, wrong, crashing and hanging runs at a load of 20 or more, beside starved judges.
# JUDGE_SOAK_RUNS=1000 makes it shorter.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo test --quiet -p judge --test end_to_end run::soak:: -- --ignored --nocapture
