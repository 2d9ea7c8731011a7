#!/usr/bin/env bash
# Installs the last commit in each of three ways, and uses each result far from the checkout.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone --quiet . "$scratch/clone"
# The three installs share one build folder, so that the dependencies are built once.
export CARGO_TARGET_DIR=$PWD/target/install JUDGE_CACHE_DIR=$scratch/cache

install() {
    local way=$1
    shift
    # This checks only that no file is missing, so a debug build will do, and is much quicker.
    cargo install --quiet --locked --debug --root "$scratch/$way" "$@"
}
install path --path "$scratch/clone/judge"
install git --git "file://$scratch/clone" judge

# The third install may use only what `cargo publish` would upload, so the clone is removed first.
rm -rf "$CARGO_TARGET_DIR/package"
(cd "$scratch/clone" && cargo package --quiet --no-verify --workspace --exclude problems --exclude solutions)
rm -rf "$scratch/clone"

# The judge's own crates are not on crates.io, so a patch points Cargo at each unpacked copy.
patches=$scratch/patches.toml
echo '[patch.crates-io]' >"$patches"
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
    name=$(basename "$archive" | sed 's/-[0-9].*//')
    mkdir -p "$scratch/unpacked/$name"
    tar -xzmf "$archive" -C "$scratch/unpacked/$name" --strip-components 1
    [ "$name" = judge ] || echo "$name.path = '$scratch/unpacked/$name'" >>"$patches"
done
# The lock file must record the patches. Every other dependency keeps its locked version.
cargo update --quiet --workspace --config "$patches" --manifest-path "$scratch/unpacked/judge/Cargo.toml"
install crate --config "$patches" --path "$scratch/unpacked/judge"
rm -rf "$scratch/unpacked"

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
