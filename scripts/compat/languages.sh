#!/usr/bin/env bash
# Judges programs in PyPy, Go, C#, Kotlin, JavaScript and Pascal with their real toolchains. It installs
# those that are missing: Kotlin from conda-forge, and the rest from Debian. An argument picks a language.
set -euo pipefail
cd "$(dirname "$0")/../.."

missing=()
need() {
    command -v "$1" >/dev/null || missing+=("${@:2}")
}
need pypy3 pypy3
need go golang-go
need mcs mono-mcs libmono-system-numerics4.0-cil
need java default-jre-headless
need node nodejs
need fpc fp-compiler libc6-dev
if [ ${#missing[@]} -gt 0 ]; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
fi
if ! command -v kotlinc >/dev/null; then
    CONDA_PREFIX=$(scripts/conda-env kotlin kotlin)
    export CONDA_PREFIX PATH=$PATH:$CONDA_PREFIX/bin
fi

cargo test -p judge --test end_to_end -- --ignored "run::toolchains::${1:-}"
