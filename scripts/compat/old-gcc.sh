#!/usr/bin/env bash
# Builds the C that is generated from Rust with gcc 7.3 and glibc 2.12, the oldest on conda-forge,
# as C and as C++, in both forms, and compares it with the Rust. Arguments pick tests by name.
set -euo pipefail
cd "$(dirname "$0")/../.."

prefix=$(scripts/conda-env gcc-7.3 gcc_impl_linux-64=7.3.0 gxx_impl_linux-64=7.3.0)
export TEST_CC=$prefix/bin/x86_64-conda_cos6-linux-gnu-gcc
export TEST_CXX=$prefix/bin/x86_64-conda_cos6-linux-gnu-g++
"$TEST_CC" --version | sed -n 1p

# With this set, a test fails in place of skipping.
CI=true cargo test -p judge --test end_to_end -- --include-ignored "${@:-submit::rust_to_c::}"
