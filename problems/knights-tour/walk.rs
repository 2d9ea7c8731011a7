//! Follows an output over the board as far as it keeps the rules, for the checker and the picture.

#![allow(dead_code)] // Each helper uses its own part.

use crate::board::{Board, Square};
use crate::checking::{number, quoted, tokens};
use crate::existence;

const UNVISITED: u8 = 0;
const LAST: u8 = 9;

pub struct Walk {
    pub board: Board,
    pub start: Option<Square>,
    /// The last square that the knight reached by the rules.
    pub end: Option<Square>,
    /// The direction of the forbidden move from `end`, if that is the fault.
    pub stumble: Option<usize>,
    /// For each square `UNVISITED`, `LAST`, or one more than the direction that leaves it.
    marks: Vec<u8>,
}

impl Walk {
    pub fn new(board: Board) -> Self {
        Self { board, start: None, end: None, stumble: None, marks: vec![UNVISITED; board.area()] }
    }

    /// Walks up to the first fault of `output`, and names it.
    pub fn judge(&mut self, output: &[u8]) -> Result<(), String> {
        let mut words = tokens(output).peekable();
        if words.next_if_eq(&&b"-1"[..]).is_none() {
            self.replay(&mut words)?;
        } else if existence::has_tour(self.board) {
            return Err("the output is -1, but this board has a tour".into());
        }
        words.next().map_or(Ok(()), |word| Err(format!("{} follows the answer", quoted(word))))
    }

    pub fn has_visited(&self, square: Square) -> bool {
        self.marks[self.board.index(square)] != UNVISITED
    }

    /// Where the knight went from `square`.
    pub fn after(&self, square: Square) -> Option<Square> {
        match self.marks[self.board.index(square)] {
            UNVISITED | LAST => None,
            mark => self.board.jump(square, usize::from(mark - 1)),
        }
    }

    /// Takes one tour from `words`. So many moves without a repeat cannot miss a square.
    fn replay<'a>(&mut self, words: &mut impl Iterator<Item = &'a [u8]>) -> Result<(), String> {
        let board = self.board;
        let mut knight = (
            coordinate(words.next(), "column", board.width)?,
            coordinate(words.next(), "row", board.height)?,
        );
        self.start = Some(knight);
        if knight == board.hole {
            return Err(format!("the tour starts on the hole {}", show(knight)));
        }
        self.arrive(knight);

        let moves = board.area() - 2;
        for count in 1..=moves {
            let word = words.next().ok_or_else(|| {
                format!("the tour stops after {} of its {moves} moves", count - 1)
            })?;
            let direction = number(word, 0..=7).ok_or_else(|| {
                format!("move {count} must be a direction from 0 to 7, not {}", quoted(word))
            })?;
            let next = self.landing(knight, direction).map_err(|reason| {
                self.stumble = Some(direction);
                format!("move {count} {reason}")
            })?;
            self.marks[board.index(knight)] = direction as u8 + 1;
            knight = next;
            self.arrive(knight);
        }
        Ok(())
    }

    fn landing(&self, knight: Square, direction: usize) -> Result<Square, String> {
        match self.board.jump(knight, direction) {
            None => Err(format!("leaves the board from {}", show(knight))),
            Some(next) if next == self.board.hole => {
                Err(format!("lands on the hole {}", show(next)))
            }
            Some(next) if self.has_visited(next) => Err(format!("returns to {}", show(next))),
            Some(next) => Ok(next),
        }
    }

    fn arrive(&mut self, square: Square) {
        self.marks[self.board.index(square)] = LAST;
        self.end = Some(square);
    }
}

fn coordinate(word: Option<&[u8]>, name: &str, size: usize) -> Result<usize, String> {
    let word = word.ok_or_else(|| format!("the output ends before the starting {name}"))?;
    let last = size - 1;
    number(word, 0..=last).ok_or_else(|| {
        format!("the starting {name} must be from 0 to {last}, not {}", quoted(word))
    })
}

pub fn show((x, y): Square) -> String {
    format!("({x},{y})")
}
