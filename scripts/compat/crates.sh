#!/usr/bin/env bash
# Judges and submits solutions that use the real crates of the built-in sites. It needs the network.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo test --quiet -p judge --test end_to_end real_crates -- --include-ignored
