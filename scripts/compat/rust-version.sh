#!/usr/bin/env bash
# Checks the judge's crates and their tests with the oldest Rust that they declare, and then judges
# two solutions with a judge that this Rust has built.
set -euo pipefail
cd "$(dirname "$0")/../.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
PATH=$(scripts/conda-env "rust-$version" "rust=$version")/bin:$PATH
rustc --version | grep -F "rustc $version."
cargo check --quiet --locked --workspace --exclude problems --exclude solutions \
    --all-targets --target-dir target/rust-version
cargo run --quiet --locked -p judge --target-dir target/rust-version -- run uva-10477 tis-no-spoon
