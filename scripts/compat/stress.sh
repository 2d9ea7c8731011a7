#!/usr/bin/env bash
# Has `judge stress` find and shrink the fault in every wrong-answer alternative, on copies.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo test --quiet -p judge --test end_to_end stress::shipped:: -- --include-ignored
