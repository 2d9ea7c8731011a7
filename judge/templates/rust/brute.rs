//! A slow solution that is plainly right. As an example, it adds up `n` numbers.

use std::io::{self, Write};

/// Set this to true once the program below solves your problem.
const FINISHED: bool = false;

fn main() -> io::Result<()> {
    if !FINISHED {
        eprintln!("the brute is still a template: write it, and set FINISHED");
        std::process::exit(3);
    }
    let text = io::read_to_string(io::stdin())?;
    let mut numbers = text.split_whitespace().map(|token| token.parse::<i64>().unwrap());
    let n = numbers.next().unwrap() as usize;
    writeln!(io::stdout(), "{}", numbers.take(n).sum::<i64>())
}
