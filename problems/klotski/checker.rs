//! Replays the moves, then compares their number with the first token of the answer.

#[cfg(test)]
mod checker_tests;
#[path = "../common/checking.rs"]
mod checking;
#[path = "../common/input.rs"]
mod input;
mod puzzle;

use checking::Rejection::{self, Undecided, Wrong};
use checking::{number, quoted, tokens};
use puzzle::{show, Cell, Puzzle, MAX_SIDE};
use std::process::ExitCode;

fn main() -> ExitCode {
    checking::run(check)
}

fn check(input: &str, output: &[u8], answer: &[u8]) -> Result<(), Rejection> {
    let puzzle = input::from_text(input, Puzzle::read)
        .map_err(|reason| Undecided(format!("invalid input: {reason}")))?;
    let fewest = move_count(tokens(answer).next(), "the answer file").map_err(Undecided)?;

    let mut words = tokens(output);
    let claimed = move_count(words.next(), "the output").map_err(Wrong)?;
    if let Some(count) = claimed {
        replay(&puzzle, count, &mut words).map_err(Wrong)?;
    }
    if let Some(word) = words.next() {
        return Err(Wrong(format!("{} follows the answer", quoted(word))));
    }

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

/// The first word of `source`, which is `None` for an unsolvable puzzle.
fn move_count(word: Option<&[u8]>, source: &str) -> Result<Option<usize>, String> {
    let expected = format!("{source} must start with the number of moves or -1");
    match word {
        None => Err(format!("{expected}, but is empty")),
        Some(b"-1") => Ok(None),
        Some(word) => match number(word, 0..=usize::MAX) {
            None => Err(format!("{expected}, not {}", quoted(word))),
            count => Ok(count),
        },
    }
}

/// Takes `count` moves from `words`, which must solve the puzzle.
fn replay<'a>(
    puzzle: &Puzzle,
    count: usize,
    words: &mut impl Iterator<Item = &'a [u8]>,
) -> Result<(), String> {
    let mut layout = puzzle.start.clone();
    for done in 0..count {
        let (Some(name), Some(from), Some(to)) = (words.next(), words.next(), words.next()) else {
            return Err(format!("the output stops after {done} of its {count} moves"));
        };
        slide(puzzle, &mut layout, [name, from, to])
            .map_err(|reason| format!("move {}: {reason}", done + 1))?;
    }
    if !puzzle.is_solved(&layout) {
        let (end, goal) = (show(layout[puzzle.target]), show(puzzle.goal));
        return Err(format!("the target ends at {end}, not at {goal}"));
    }
    Ok(())
}

fn slide(puzzle: &Puzzle, layout: &mut [Cell], [name, from, to]: [&[u8]; 3]) -> Result<(), String> {
    let block = puzzle.blocks.iter().position(|block| block.name.as_bytes() == name);
    let name = quoted(name);
    let block = block.ok_or_else(|| format!("no block is called {name}"))?;
    let (from, to) = (cell(from)?, cell(to)?);
    if from != layout[block] {
        return Err(format!("{name} is at {}, not at {}", show(layout[block]), show(from)));
    }
    if to == from {
        return Err(format!("{name} stays at {}", show(to)));
    }
    if !puzzle.is_inside(block, to) {
        return Err(format!("{name} at {} would stick out of the board", show(to)));
    }
    if let Some(other) = puzzle.obstacle(layout, block, to) {
        let other = quoted(puzzle.blocks[other].name.as_bytes());
        return Err(format!("{name} at {} would overlap {other}", show(to)));
    }
    if !puzzle.destinations(layout, block).contains(&to) {
        return Err(format!("{name} has no way from {} to {}", show(from), show(to)));
    }
    layout[block] = to;
    Ok(())
}

fn cell(word: &[u8]) -> Result<Cell, String> {
    let parse = || {
        let inner = word.strip_prefix(b"(")?.strip_suffix(b")")?;
        let mut parts = inner.splitn(2, |&byte| byte == b',');
        let mut coordinate = || number(parts.next()?, 0..=MAX_SIDE - 1);
        Some((coordinate()?, coordinate()?))
    };
    parse().ok_or_else(|| format!("{} is not a (row,column) on the board", quoted(word)))
}
