#!/usr/bin/env bash
# Judges the five solutions as built by a real rustc 1.70, and the CodinGame submission by 1.90.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --quiet -p judge
judge=${CARGO_TARGET_DIR:-target}/debug/judge
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Makes that release the first rustc on the PATH, and keeps the system's linker.
use_rust() {
    local prefix
    prefix=$(scripts/conda-env "rust-$1" "rust=$1")
    ln -sf "$prefix/bin/rustc" "$scratch/bin/rustc"
    rustc --version | grep "^rustc $1\."
}
mkdir "$scratch/bin"
export PATH=$scratch/bin:$PATH

# The helpers are built by the same compiler, so this holds them to 1.70 too.
use_rust 1.70
"$judge" run klotski knight-min-steps knights-tour tis-no-spoon uva-10477

use_rust 1.90
"$judge" submit tis-no-spoon --site codingame -o "$scratch/" | tee "$scratch/steps"
grep -q 'built with Rust 1\.90$' "$scratch/steps"
