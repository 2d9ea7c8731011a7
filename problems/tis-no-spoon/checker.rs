//! Holds the links of an output to the rules. Only `-1` needs the answer file.

#[cfg(test)]
mod checker_tests;
#[path = "../common/checking.rs"]
mod checking;
#[path = "../common/input.rs"]
mod input;
#[cfg(test)]
mod layout;
mod puzzle;
#[cfg(test)]
#[path = "../common/random.rs"]
mod random;
mod rules;

use checking::Rejection::{self, Undecided, Wrong};
use puzzle::Puzzle;
use rules::{says_impossible, Links};

fn main() -> std::process::ExitCode {
    checking::run(check)
}

fn check(input: &str, output: &[u8], answer: &[u8]) -> Result<(), Rejection> {
    let puzzle = input::from_text(input, Puzzle::read)
        .map_err(|reason| Undecided(format!("invalid input: {reason}")))?;
    match (says_impossible(output), says_impossible(answer)) {
        (true, true) => Ok(()),
        (true, false) => Err(reject_impossible(&puzzle, answer)),
        (false, false) => check_solution(&puzzle, output).map_err(Wrong),
        (false, true) => {
            check_solution(&puzzle, output).map_err(Wrong)?;
            Err(Undecided("the answer file says -1, but the output is a solution".into()))
        }
    }
}

/// Only a solution in the answer file proves `-1` wrong.
fn reject_impossible(puzzle: &Puzzle, answer: &[u8]) -> Rejection {
    match check_solution(puzzle, answer) {
        Ok(()) => Wrong("the output says -1, but there is a solution".into()),
        Err(_) if checking::tokens(answer).next().is_none() => Undecided(
            "the output says -1, which takes an answer file to judge: add one to this case".into(),
        ),
        Err(reason) => Undecided(format!("the answer file is wrong: {reason}")),
    }
}

fn check_solution(puzzle: &Puzzle, text: &[u8]) -> Result<(), String> {
    let mut links = Links::new();
    let bad_line = rules::read_links(puzzle, text, &mut links).next();
    bad_line.map_or_else(|| rules::check_links(puzzle, &links), Err).map_err(|fault| fault.reason)
}
