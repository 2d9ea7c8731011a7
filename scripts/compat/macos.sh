#!/usr/bin/env bash
# Type-checks the judge's crates and their tests for macOS. It links nothing, so it needs no Apple SDK.
set -euo pipefail
cd "$(dirname "$0")/../.."

# A standard library works only with the very compiler that built it.
version=1.96.0
target=aarch64-apple-darwin
prefix=$(scripts/conda-env macos "rust=$version" "rust-std-$target=$version")
PATH=$prefix/bin:$PATH RUSTFLAGS="-D warnings" \
    cargo check --quiet --locked --workspace --exclude problems --exclude solutions \
    --all-targets --target "$target" --target-dir target/macos
echo "the judge type-checks for $target"
