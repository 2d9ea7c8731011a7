#!/usr/bin/env bash
# Judges C++ that includes <bits/stdc++.h> with clang and libc++, which lack it, as Apple's do.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/apt-install clang libc++-dev libc++abi-dev
cargo build --quiet --locked -p judge
judge=$PWD/target/debug/judge
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export JUDGE_CACHE_DIR=$scratch/cache

# On macOS, `g++` is clang with libc++.
mkdir bin
printf '#!/bin/sh\nexec clang++ -stdlib=libc++ "$@"\n' >bin/g++
chmod +x bin/g++
PATH=$scratch/bin:$PATH
cat >sum.cpp <<'CPP'
#include <bits/stdc++.h>
#ifndef _LIBCPP_VERSION
#error this is not libc++
#endif
using namespace std;
int main() {
    vector<long> numbers((istream_iterator<long>(cin)), istream_iterator<long>());
    printf("%ld\n", accumulate(numbers.begin(), numbers.end(), 0L));
}
CPP
echo 1 2 >sum.in
echo 3 >sum.out
if g++ -fsyntax-only sum.cpp 2>/dev/null; then
    echo "error: this compiler has the header, so the check would show nothing" >&2
    exit 1
fi
for standard in c++98 c++11 c++17 gnu++20 c++2b; do
    printf '[languages.cpp]\nflags = ["-std=%s"]\n' "$standard" >judge.toml
    "$judge" run sum.cpp
done
