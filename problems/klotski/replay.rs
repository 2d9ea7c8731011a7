//! Plays the moves of an output as far as they keep the rules, for the checker and the picture.

#![allow(dead_code)] // Each helper uses its own part.

use crate::checking::{number, quoted};
use crate::puzzle::{show, Cell, Puzzle, MAX_SIDE};

#[derive(Clone, Copy)]
pub struct Move {
    pub block: usize,
    pub from: Cell,
    pub to: Cell,
}

pub struct Fault {
    pub reason: String,
    /// The forbidden move, if that is the fault.
    pub attempt: Option<Move>,
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self { reason, attempt: None }
    }
}

/// The number of moves in an output, or `None` for `-1`. `on_move` gets each legal move.
pub fn replay<'a>(
    puzzle: &Puzzle,
    mut words: impl Iterator<Item = &'a [u8]>,
    on_move: impl FnMut(Move),
) -> Result<Option<usize>, Fault> {
    let claimed = move_count(words.next(), "the output")?;
    if let Some(count) = claimed {
        play(puzzle, count, &mut words, on_move)?;
    }
    match words.next() {
        None => Ok(claimed),
        Some(word) => Err(format!("{} follows the answer", quoted(word)).into()),
    }
}

/// The first word of `source`, which is `None` for an unsolvable puzzle.
pub fn move_count(word: Option<&[u8]>, source: &str) -> Result<Option<usize>, String> {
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
fn play<'a>(
    puzzle: &Puzzle,
    count: usize,
    words: &mut impl Iterator<Item = &'a [u8]>,
    mut on_move: impl FnMut(Move),
) -> Result<(), Fault> {
    let mut layout = puzzle.start.clone();
    for done in 0..count {
        let (Some(name), Some(from), Some(to)) = (words.next(), words.next(), words.next()) else {
            return Err(format!("the output stops after {done} of its {count} moves").into());
        };
        let fault =
            |reason, attempt| Fault { reason: format!("move {}: {reason}", done + 1), attempt };
        let step = read_move(puzzle, [name, from, to]).map_err(|reason| fault(reason, None))?;
        check_move(puzzle, &layout, step).map_err(|reason| fault(reason, Some(step)))?;
        layout[step.block] = step.to;
        on_move(step);
    }
    if !puzzle.is_solved(&layout) {
        let (end, goal) = (show(layout[puzzle.target]), show(puzzle.goal));
        return Err(format!("the target ends at {end}, not at {goal}").into());
    }
    Ok(())
}

fn read_move(puzzle: &Puzzle, [name, from, to]: [&[u8]; 3]) -> Result<Move, String> {
    let block = puzzle.blocks.iter().position(|block| block.name.as_bytes() == name);
    let block = block.ok_or_else(|| format!("no block is called {}", quoted(name)))?;
    Ok(Move { block, from: cell(from)?, to: cell(to)? })
}

fn check_move(puzzle: &Puzzle, layout: &[Cell], step: Move) -> Result<(), String> {
    let Move { block, from, to } = step;
    let name = quoted(puzzle.blocks[block].name.as_bytes());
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
