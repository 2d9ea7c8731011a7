//! Replays a tour, or holds `-1` against the existence rule. The answer file plays no part.

mod board;
#[cfg(test)]
mod checker_tests;
#[path = "../common/checking.rs"]
mod checking;
mod existence;
#[path = "../common/input.rs"]
mod input;

use board::{Board, Square};
use checking::{number, quoted, tokens, Rejection};
use std::process::ExitCode;

fn main() -> ExitCode {
    checking::run(|input, output, _answer| check(input, output))
}

fn check(input: &str, output: &[u8]) -> Result<(), Rejection> {
    let board = input::from_text(input, Board::read)
        .map_err(|reason| Rejection::Undecided(format!("invalid input: {reason}")))?;
    let mut words = tokens(output).peekable();
    if words.next_if_eq(&&b"-1"[..]).is_none() {
        replay(board, &mut words).map_err(Rejection::Wrong)?;
    } else if existence::has_tour(board) {
        return Err(Rejection::Wrong("the output is -1, but this board has a tour".into()));
    }
    match words.next() {
        None => Ok(()),
        Some(word) => Err(Rejection::Wrong(format!("{} follows the answer", quoted(word)))),
    }
}

/// Takes one tour from `words`. So many moves without a repeat cannot miss a square.
fn replay<'a>(board: Board, words: &mut impl Iterator<Item = &'a [u8]>) -> Result<(), String> {
    let mut knight = (
        coordinate(words.next(), "column", board.width)?,
        coordinate(words.next(), "row", board.height)?,
    );
    if knight == board.hole {
        return Err(format!("the tour starts on the hole {}", show(knight)));
    }
    let mut visited = vec![false; board.area()];
    visited[board.index(knight)] = true;

    let moves = board.area() - 2;
    for count in 1..=moves {
        let word = words
            .next()
            .ok_or_else(|| format!("the tour stops after {} of its {moves} moves", count - 1))?;
        let direction = number(word, 0..=7).ok_or_else(|| {
            format!("move {count} must be a direction from 0 to 7, not {}", quoted(word))
        })?;
        knight = board
            .jump(knight, direction)
            .ok_or_else(|| format!("move {count} leaves the board from {}", show(knight)))?;
        if knight == board.hole {
            return Err(format!("move {count} lands on the hole {}", show(knight)));
        }
        if std::mem::replace(&mut visited[board.index(knight)], true) {
            return Err(format!("move {count} returns to {}", show(knight)));
        }
    }
    Ok(())
}

fn coordinate(word: Option<&[u8]>, name: &str, size: usize) -> Result<usize, String> {
    let word = word.ok_or_else(|| format!("the output ends before the starting {name}"))?;
    let last = size - 1;
    number(word, 0..=last).ok_or_else(|| {
        format!("the starting {name} must be from 0 to {last}, not {}", quoted(word))
    })
}

fn show((x, y): Square) -> String {
    format!("({x},{y})")
}
