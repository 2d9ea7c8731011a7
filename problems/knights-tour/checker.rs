//! Replays a tour, or holds `-1` against the existence rule. The answer file plays no part.

mod board;
#[cfg(test)]
mod checker_tests;
#[path = "../common/checking.rs"]
mod checking;
mod existence;
#[path = "../common/input.rs"]
mod input;
mod walk;

use board::Board;
use checking::Rejection;
use std::process::ExitCode;
use walk::Walk;

fn main() -> ExitCode {
    checking::run(|input, output, _answer| check(input, output))
}

fn check(input: &str, output: &[u8]) -> Result<(), Rejection> {
    let board = input::from_text(input, Board::read)
        .map_err(|reason| Rejection::Undecided(format!("invalid input: {reason}")))?;
    Walk::new(board).judge(output).map_err(Rejection::Wrong)
}
