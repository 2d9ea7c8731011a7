"""How soon an edit to a Rust solution with crates is judged, beside Cargo's build of that edit."""

import statistics
from collections.abc import Iterator

from harness import WORK, Command, Row, at_most, judge, measure, write

ROUNDS = 9

MANIFEST = """\
workspace = {}
package = { name = "crates", version = "0.0.0", edition = "2021" }

[dependencies]
itertools = "=0.14.0"
proconio = { version = "=0.5.0", features = ["derive"] }
"""

SOLUTION = """\
use itertools::Itertools;
use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { count: usize, numbers: [u64; count] }
    println!("{}", numbers.iter().map(|number| number % MODULUS).sorted().dedup().join(" "));
}
"""


def edit_to_verdict() -> Iterator[Row]:
    folder = WORK / "crates"
    write(folder / "Cargo.toml", MANIFEST)
    write(folder / "cases" / "1.in", "3\n2 1 2\n")
    write(folder / "cases" / "1.out", "1 2\n")
    commands = [
        Command(["cargo", "build", "--release", "--target-dir", "target"], folder=folder),
        Command([judge(), "run", "src/main.rs", "--cases", "cases"], folder=folder),
    ]
    rounds = []
    for edit in range(ROUNDS + 1):
        write(folder / "src" / "main.rs", f"{SOLUTION}\nconst MODULUS: u64 = {1000 + edit};\n")
        rounds.append([measure(command).wall for command in commands])
    # The first round also builds the crates.
    cargo, ours = (statistics.median(times) for times in zip(*rounds[1:], strict=True))
    work = "An edit that uses proconio and itertools, to its verdict"
    yield at_most(work, ours, cargo, "`cargo build --release`", 1.1)
