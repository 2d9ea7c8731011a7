#!/usr/bin/env bash
# Judges 10,000 right, wrong, crashing and hanging runs while every core is kept busy.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo test --quiet -p judge --test end_to_end run::soak:: -- --ignored --nocapture
