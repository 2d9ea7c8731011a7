#!/usr/bin/env bash
# Checks that a package's `.ctd` validator runs through the real checktestdata.
set -euo pipefail
cd "$(dirname "$0")/../.."

PATH=$PATH:$(scripts/python-env checktestdata checktestdata)/bin
cargo build --quiet -p judge
package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
mkdir -p "$package"/{data/secret,input_validators,submissions/accepted}
echo 'limits: {time_limit: 5}' >"$package/problem.yaml"
echo 'INT(1, 5) NEWLINE' >"$package/input_validators/range.ctd"
echo 'print(input())' >"$package/submissions/accepted/echo.py"

echo 3 | tee "$package"/data/secret/1.{in,ans} >/dev/null
target/debug/judge verify "$package" | grep '1 valid input'
echo 7 | tee "$package"/data/secret/1.{in,ans} >/dev/null
(target/debug/judge verify "$package" || true) | grep 'outside of range'
