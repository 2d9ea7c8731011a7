#!/usr/bin/env bash
# Installs the last commit in each of three ways, and uses each result far from the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet . "$scratch/clone"
# One folder for all three, so that the dependencies are built once.
export CARGO_TARGET_DIR=$PWD/target/install JUDGE_CACHE_DIR=$scratch/cache

install() {
    local way=$1
    shift
    # What is checked is that each way has all its files, so the optimiser's minutes are spared.
    cargo install --quiet --locked --debug --root "$scratch/$way" "$@"
}
install path --path "$scratch/clone/judge"
install git --git "file://$scratch/clone" judge
cargo package --quiet --no-verify --manifest-path "$scratch/clone/judge/Cargo.toml"
mkdir "$scratch/unpacked"
tar -xzf "$CARGO_TARGET_DIR"/package/judge-*.crate -C "$scratch/unpacked" --strip-components 1
install crate --path "$scratch/unpacked"
rm -rf "$scratch/clone" "$scratch/unpacked"

for way in path git crate; do
    echo "== installed by $way"
    mkdir "$scratch/$way/work"
    cd "$scratch/$way/work"
    judge=$scratch/$way/bin/judge
    "$judge" new sum --language rust
    cat >solutions/sum.rs <<'RUST'
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", text.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum::<u64>());
}
RUST
    cp solutions/sum.rs problems/sum/brute.rs
    echo 'fn main() { println!("1 {}", std::env::args().nth(2).unwrap()); }' >problems/sum/generator.rs
    echo 1 2 >problems/sum/cases/1.in
    echo 3 >problems/sum/cases/1.out
    "$judge" run --report report.html
    grep -q '</html>' report.html
    "$judge" stress sum --runs 50
    "$judge" submit sum --site uva
    gcc -ansi -O2 -o sum submissions/sum.c -lm
    [ "$(echo 20 22 | ./sum)" = 42 ]
done
