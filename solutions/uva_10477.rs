//! # The Hybrid Knight (UVa 10477)
//!
//! A piece on an N×N board cycles through three moves: a knight's, a long knight's and a single
//! step. It may open with any of them and may finish with one diagonal step; find the fewest moves
//! between two squares.
//!
//! Where the piece can go depends on its square and on the move that is due, so the search is
//! breadth-first over those pairs, from all three pairs of the starting square at once. Nothing
//! follows a diagonal step, so it can improve a square's distance but never enters the queue.
//!
//! One search gives the distance to every square, and is kept for later queries with that start.
//!
//! Time O(S + min(S, N²)·N²) for a set of S queries, memory O(N⁴).

use std::fmt;
use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

const SIDES: RangeInclusive<usize> = 4..=20;

/// A change of row and of column.
type Offset = (isize, isize);

const DIAGONALS: [Offset; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn main() -> ExitCode {
    match solve(io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn solve(input: impl BufRead, mut output: impl Write) -> Result<(), Error> {
    let mut numbers = Numbers::new(input)?;
    for set in 1_usize.. {
        let side = match numbers.next("N")? {
            Some(0) => break,
            Some(side) => within(side, "N", SIDES)?,
            None if set == 1 => return Err(Error::Missing("N")),
            None => break,
        };
        let board = Board { side };
        let mut searches = vec![None; board.squares()];

        let queries = numbers.read("S", 0..=usize::MAX)?;
        writeln!(output, "Set {set}:")?;
        for _ in 0..queries {
            let start = numbers.read("B", 1..=board.squares())? - 1;
            let end = numbers.read("E", 1..=board.squares())? - 1;
            let distances = searches[start].get_or_insert_with(|| board.distances_from(start));
            writeln!(output, "{}", distances[end])?;
        }
    }
    Ok(output.flush()?)
}

/// A board whose squares are numbered from 0, row by row.
struct Board {
    side: usize,
}

impl Board {
    fn squares(&self) -> usize {
        self.side * self.side
    }

    /// The fewest moves from `start` to each square. Every square is within 14 moves.
    fn distances_from(&self, start: usize) -> Vec<u8> {
        let mut distances = vec![u8::MAX; self.squares()];
        let mut seen = vec![[false; Move::ALL.len()]; self.squares()];
        seen[start].fill(true);
        let mut queue = Move::ALL.map(|due| (start, due, 0)).to_vec();

        let mut head = 0;
        while let Some(&(square, due, moves)) = queue.get(head) {
            head += 1;
            distances[square] = distances[square].min(moves);
            for finish in self.reach(square, &DIAGONALS) {
                distances[finish] = distances[finish].min(moves + 1);
            }
            let next = due.successor();
            for landing in self.reach(square, due.offsets()) {
                if !seen[landing][next as usize] {
                    seen[landing][next as usize] = true;
                    queue.push((landing, next, moves + 1));
                }
            }
        }
        distances
    }

    /// The squares of the board that lie at one of `offsets` from `square`.
    fn reach(&self, square: usize, offsets: &'static [Offset]) -> impl Iterator<Item = usize> {
        let side = self.side;
        let (row, column) = (square / side, square % side);
        offsets.iter().filter_map(move |&(down, right)| {
            let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
            (row < side && column < side).then_some(row * side + column)
        })
    }
}

/// The moves of the cycle.
#[derive(Clone, Copy)]
enum Move {
    Knight,
    LongKnight,
    Step,
}

impl Move {
    const ALL: [Self; 3] = [Self::Knight, Self::LongKnight, Self::Step];

    fn successor(self) -> Self {
        match self {
            Self::Knight => Self::LongKnight,
            Self::LongKnight => Self::Step,
            Self::Step => Self::Knight,
        }
    }

    fn offsets(self) -> &'static [Offset] {
        match self {
            Self::Knight => {
                &[(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)]
            }
            Self::LongKnight => {
                &[(1, 3), (1, -3), (-1, 3), (-1, -3), (3, 1), (3, -1), (-3, 1), (-3, -1)]
            }
            Self::Step => &[(0, 1), (0, -1), (1, 0), (-1, 0)],
        }
    }
}

/// The numbers of the input, read a byte at a time so that no input can exhaust memory.
struct Numbers<R> {
    bytes: io::Bytes<R>,
}

impl<R: BufRead> Numbers<R> {
    fn new(mut input: R) -> io::Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        if input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self { bytes: input.bytes() })
    }

    /// The next number, which must be there and in `range`.
    fn read(&mut self, name: &'static str, range: RangeInclusive<usize>) -> Result<usize, Error> {
        within(self.next(name)?.ok_or(Error::Missing(name))?, name, range)
    }

    /// The next number, or `None` at the end of the input.
    fn next(&mut self, name: &'static str) -> Result<Option<usize>, Error> {
        let mut number: Option<usize> = None;
        for byte in &mut self.bytes {
            match byte? {
                digit @ b'0'..=b'9' => {
                    let tens = number.unwrap_or(0).checked_mul(10);
                    let longer = tens.and_then(|tens| tens.checked_add(usize::from(digit - b'0')));
                    number = Some(longer.ok_or(Error::Unreadable(name))?);
                }
                byte if !byte.is_ascii_whitespace() => return Err(Error::Unreadable(name)),
                _ if number.is_some() => break,
                _ => {}
            }
        }
        Ok(number)
    }
}

fn within(value: usize, name: &'static str, range: RangeInclusive<usize>) -> Result<usize, Error> {
    range.contains(&value).then_some(value).ok_or(Error::OutOfRange { name, value, range })
}

#[derive(Debug)]
enum Error {
    Io(io::Error),
    Missing(&'static str),
    Unreadable(&'static str),
    OutOfRange { name: &'static str, value: usize, range: RangeInclusive<usize> },
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Io(error) => write!(f, "cannot read or write: {error}"),
            Self::Missing(name) => write!(f, "the input ends before {name}"),
            Self::Unreadable(name) => write!(f, "{name} is not a whole number, or is too large"),
            Self::OutOfRange { name, value, range } => {
                write!(f, "{name} must be from {} to {}, not {value}", range.start(), range.end())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(input: &str) -> Result<String, String> {
        let mut output = Vec::new();
        solve(input.as_bytes(), &mut output).map_err(|error| error.to_string())?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn the_example_is_solved() {
        let output = run("5 2\n10 15\n10 20\n10 1\n2 10\n0 10\n").unwrap();
        assert_eq!(output, "Set 1:\n1\n2\nSet 2:\n4\n");
    }

    #[test]
    fn any_of_the_three_moves_or_the_diagonal_may_come_first() {
        assert_eq!(run("4 5  1 1  1 7  1 8  1 2  1 6").unwrap(), "Set 1:\n0\n1\n1\n1\n1\n");
    }

    #[test]
    fn a_search_is_not_reused_on_another_board() {
        // Square 5 is just below square 1 on the first board, and four to its right on the second.
        assert_eq!(run("4 1  1 5  5 1  1 5").unwrap(), "Set 1:\n1\nSet 2:\n2\n");
    }

    #[test]
    fn every_square_is_within_fourteen_moves() {
        let board = Board { side: 20 };
        assert_eq!((0..400).flat_map(|start| board.distances_from(start)).max(), Some(14));
    }

    #[test]
    fn layout_and_ending_do_not_matter() {
        for input in ["4 1\n1 2", "4 1\n1 2\n0", "\u{feff}4 1\r\n\r\n1 2\r\n0 20"] {
            assert_eq!(run(input).unwrap(), "Set 1:\n1\n", "{input:?}");
        }
    }

    #[test]
    fn malformed_input_is_refused_with_its_reason() {
        for (input, reason) in [
            ("", "the input ends before N"),
            ("4 2\n1 2\n3", "the input ends before E"),
            ("21 1\n1 2", "N must be from 4 to 20, not 21"),
            ("4 1\n0 2", "B must be from 1 to 16, not 0"),
            ("4 1\n1 -2", "E is not a whole number, or is too large"),
            ("4 99999999999999999999", "S is not a whole number, or is too large"),
        ] {
            assert_eq!(run(input).unwrap_err(), reason);
        }
    }
}
