#!/usr/bin/env bash
# Builds the judge for Windows, and runs it under Wine with Windows builds of Rust and Python.
# Wine gives no true CPU times, and loses the peak memory of a program that has ended.
set -euo pipefail
cd "$(dirname "$0")/../.."

variables=$(scripts/wine-env)
eval "$variables"
# Wine takes minutes to print a backtrace.
unset RUST_BACKTRACE
target=x86_64-pc-windows-msvc
scratch=$(mktemp -d)
trap 'wineserver -k; rm -rf "$scratch"' EXIT
# Wine's services would otherwise start within a test, and hold its pipes open.
wineserver -p || true
wine wineboot >/dev/null 2>&1

cargo test --quiet --locked --workspace --no-fail-fast --target "$target" --target-dir target/wine
judge=$PWD/target/wine/$target/debug/judge.exe
export JUDGE_CACHE_DIR=Z:$scratch/cache

echo "== the five solutions, in a checkout made with core.autocrlf"
git clone --quiet --config core.autocrlf=true . "$scratch/моя копия"
cd "$scratch/моя копия"
# Without CPU times, a compiler that waits for a busy core seems idle.
printf '[limits]\nbuild_time = "600s"\n' >>judge.toml
wine "$judge" run klotski knight-min-steps knights-tour tis-no-spoon uva-10477

echo "== Python, whose output has CRLF, on a site that compares exactly"
mkdir "$scratch/work"
cd "$scratch/work"
echo 'def add(a, b): return a + b' >adding.py
printf 'import adding\nprint(adding.add(*map(int, input().split())))\n' >sum.py
echo 1 2 >sum.in
echo 3 >sum.out
wine "$judge" run sum.py --site codingame

echo "== Rust to C, which is written there and run here"
echo 'fn main() { println!("{}", (1..3).sum::<i32>()); }' >three.rs
cp sum.in three.in
cp sum.out three.out
wine "$judge" submit three.rs --site uva --output three.c 2>&1 | tee log
grep -q 'was not run' log
gcc -ansi -O2 -o three three.c -lm
[ "$(./three)" = 3 ]
