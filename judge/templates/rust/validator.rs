//! Exits with 0 if standard input keeps the problem's rules. As an example, it wants a line with
//! `n`, and a line with `n` numbers.

use std::str::SplitInclusive;

/// Set this to true once `validate` fits your problem.
const FINISHED: bool = false;

fn validate(lines: &mut SplitInclusive<char>) {
    let n = numbers(lines, 1, 1, 200_000)[0];
    numbers(lines, n as usize, -1_000_000_000, 1_000_000_000);
}

fn main() {
    if !FINISHED {
        refuse("the validator is still a template: write it, and set FINISHED");
    }
    let text = std::io::read_to_string(std::io::stdin());
    let text = text.unwrap_or_else(|_| refuse("the input is not text"));
    let mut lines = text.split_inclusive('\n');
    validate(&mut lines);
    if lines.next().is_some() {
        refuse("there are too many lines");
    }
}

/// The next line, which must be `count` integers from `low` to `high`, with single spaces between.
fn numbers(lines: &mut SplitInclusive<char>, count: usize, low: i64, high: i64) -> Vec<i64> {
    let line = lines.next().and_then(|line| line.strip_suffix('\n'));
    let line = line.unwrap_or_else(|| refuse("a line is missing"));
    let number = |token: &str| match token.parse::<i64>() {
        Ok(number) if number.to_string() == token && (low..=high).contains(&number) => number,
        _ => refuse(&format!("{token:?} is not an integer from {low} to {high}")),
    };
    let numbers: Vec<i64> = line.split(' ').filter(|_| !line.is_empty()).map(number).collect();
    if numbers.len() != count {
        refuse(&format!("expected {count} numbers, found {}", numbers.len()));
    }
    numbers
}

fn refuse(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(3)
}
