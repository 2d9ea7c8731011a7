#!/usr/bin/env bash
# Builds the judge with the oldest Rust that it declares, and judges the solutions with the result.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' judge/Cargo.toml)
PATH=$(scripts/conda-env "rust-$version" "rust=$version")/bin:$PATH
rustc --version | grep -F "rustc $version."
cargo run --quiet --locked -p judge --target-dir target/rust-version -- run uva-10477 tis-no-spoon
