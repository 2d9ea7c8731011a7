//! Replays the moves, then compares their number with the first token of the answer.

#[cfg(test)]
mod checker_tests;
#[path = "../common/checking.rs"]
mod checking;
#[path = "../common/input.rs"]
mod input;
mod puzzle;
mod replay;

use checking::tokens;
use checking::Rejection::{self, Undecided, Wrong};
use puzzle::Puzzle;
use replay::{move_count, replay};
use std::process::ExitCode;

fn main() -> ExitCode {
    checking::run(check)
}

fn check(input: &str, output: &[u8], answer: &[u8]) -> Result<(), Rejection> {
    let puzzle = input::from_text(input, Puzzle::read)
        .map_err(|reason| Undecided(format!("invalid input: {reason}")))?;
    let fewest = move_count(tokens(answer).next(), "the answer file").map_err(Undecided)?;

    let claimed = replay(&puzzle, tokens(output), |_| ()).map_err(|fault| Wrong(fault.reason))?;

    match (claimed, fewest) {
        (None, Some(fewest)) => {
            Err(Wrong(format!("the output is -1, but there is a solution of {fewest} move(s)")))
        }
        (Some(claimed), Some(fewest)) if claimed > fewest => {
            Err(Wrong(format!("the output takes {claimed} move(s), but {fewest} would do")))
        }
        (Some(claimed), _) if Some(claimed) != fewest => {
            let said = fewest.map_or("-1".into(), |fewest| fewest.to_string());
            Err(Undecided(format!("the answer file says {said}, but {claimed} move(s) will do")))
        }
        _ => Ok(()),
    }
}
