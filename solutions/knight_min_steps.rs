//! # Steps by Knight (the GeeksforGeeks format)
//!
//! Find the fewest knight moves between two squares of an N×N board, or -1 if there is no way.
//!
//! Breadth-first search reaches squares in order of distance, so the layer in which it meets the
//! target is the answer. N goes up to 10⁹, far too large a board to search, but the order of a
//! knight's moves does not change where it ends, and some shortest route always keeps within two
//! squares of the rectangle that its ends span. So only that window is searched: the cost depends
//! on how far apart the squares are, not on N. A window too large to hold is refused.
//!
//! Time and memory O(W·H) for a query whose window is W×H.

use std::fmt;
use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

const MAX_QUERIES: usize = 1_000_000;
const MAX_SIDE: usize = 1_000_000_000;

/// The most squares in a window: enough for any query on a 4000×4000 board.
const MAX_WINDOW: usize = 16_000_000;

/// How far a window reaches beyond the two squares. One is too few: from a corner to its diagonal
/// neighbour, the knight has to pass two squares beyond the target.
const MARGIN: usize = 2;

/// The width of the closed border round a window. No move jumps it, so none needs an edge test.
const BORDER: usize = 2;

const MOVES: [(isize, isize); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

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
    for _ in 0..numbers.read("T", 0..=MAX_QUERIES)? {
        let side = numbers.read("N", 1..=MAX_SIDE)?;
        let mut coordinate = |name| numbers.read(name, 1..=side);
        let knight = Square { x: coordinate("kx")?, y: coordinate("ky")? };
        let target = Square { x: coordinate("tx")?, y: coordinate("ty")? };
        match Window::around(knight, target, side)?.fewest_moves(knight, target) {
            Some(moves) => writeln!(output, "{moves}")?,
            None => writeln!(output, "-1")?,
        }
    }
    numbers.finish()?;
    Ok(output.flush()?)
}

/// A square of the board, counted from 1.
#[derive(Clone, Copy, Debug)]
struct Square {
    x: usize,
    y: usize,
}

/// The part of the board that is searched.
struct Window {
    first: Square,
    width: usize,
    height: usize,
}

impl Window {
    /// The rectangle that `a` and `b` span, with as much of a margin as the board has room for.
    fn around(a: Square, b: Square, side: usize) -> Result<Self, Error> {
        let span = |a: usize, b: usize| {
            let first = a.min(b).saturating_sub(MARGIN).max(1);
            let last = (a.max(b) + MARGIN).min(side);
            (first, last - first + 1)
        };
        let ((x, width), (y, height)) = (span(a.x, b.x), span(a.y, b.y));
        if width.saturating_mul(height) > MAX_WINDOW {
            return Err(Error::TooFar { width, height });
        }
        Ok(Self { first: Square { x, y }, width, height })
    }

    /// The length of a shortest route that stays in the window, which must hold both squares.
    fn fewest_moves(&self, knight: Square, target: Square) -> Option<usize> {
        let jumps = MOVES.map(|(dx, dy)| dy * self.stride() as isize + dx);
        let (start, goal) = (self.cell(knight), self.cell(target));
        let mut unvisited = self.open_cells();
        unvisited[start] = false;

        let (mut layer, mut next_layer) = (vec![start], Vec::new());
        let mut moves = 0;
        while unvisited[goal] {
            if layer.is_empty() {
                return None;
            }
            for cell in layer.drain(..) {
                for landing in jumps.map(|jump| cell.wrapping_add_signed(jump)) {
                    if unvisited[landing] {
                        unvisited[landing] = false;
                        next_layer.push(landing);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next_layer);
            moves += 1;
        }
        Some(moves)
    }

    /// The window and its border, row by row: true in the window, false in the border.
    fn open_cells(&self) -> Vec<bool> {
        let mut cells = vec![false; self.stride() * (self.height + 2 * BORDER)];
        for row in cells.chunks_mut(self.stride()).skip(BORDER).take(self.height) {
            row[BORDER..][..self.width].fill(true);
        }
        cells
    }

    /// Where `square` is in [`Self::open_cells`].
    fn cell(&self, square: Square) -> usize {
        (square.y - self.first.y + BORDER) * self.stride() + (square.x - self.first.x + BORDER)
    }

    fn stride(&self) -> usize {
        self.width + 2 * BORDER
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
        let mut number: Option<usize> = None;
        for byte in &mut self.bytes {
            match byte? {
                digit @ b'0'..=b'9' => {
                    let tens = number.unwrap_or(0).saturating_mul(10);
                    number = Some(tens.saturating_add(usize::from(digit - b'0')));
                }
                byte if !byte.is_ascii_whitespace() => return Err(Error::Invalid { name, range }),
                _ if number.is_some() => break,
                _ => {}
            }
        }
        let number = number.ok_or(Error::Missing(name))?;
        range.contains(&number).then_some(number).ok_or(Error::Invalid { name, range })
    }

    /// Checks that only whitespace is left, since anything more means that T is too small.
    fn finish(self) -> Result<(), Error> {
        for byte in self.bytes {
            if !byte?.is_ascii_whitespace() {
                return Err(Error::Surplus);
            }
        }
        Ok(())
    }
}

#[derive(Debug)]
enum Error {
    Io(io::Error),
    Missing(&'static str),
    Invalid { name: &'static str, range: RangeInclusive<usize> },
    Surplus,
    TooFar { width: usize, height: usize },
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
            Self::Invalid { name, range } => {
                write!(f, "{name} must be a number from {} to {}", range.start(), range.end())
            }
            Self::Surplus => write!(f, "the input goes on after its T queries"),
            Self::TooFar { width, height } => write!(
                f,
                "the squares are too far apart: the search would cover {width} x {height} squares, \
                 and holds at most {MAX_WINDOW}"
            ),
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
    fn the_examples_are_solved() {
        assert_eq!(run("3  15 1 1 15 15  8 2 8 8 4  6 4 5 1 1").unwrap(), "10\n4\n3\n");
    }

    #[test]
    fn tiny_boards_have_unreachable_squares() {
        assert_eq!(run("3  1 1 1 1 1  2 1 1 2 2  3 1 1 2 2").unwrap(), "0\n-1\n-1\n");
    }

    #[test]
    fn a_diagonal_step_costs_more_in_the_corner_of_a_huge_board() {
        assert_eq!(run("2  1000000000 1 1 2 2  1000000000 2 2 3 3").unwrap(), "4\n2\n");
    }

    #[test]
    fn the_window_gives_the_same_answers_as_the_whole_board() {
        for side in 1..=9 {
            let board = Window { first: Square { x: 1, y: 1 }, width: side, height: side };
            let squares = || (1..=side).flat_map(|x| (1..=side).map(move |y| Square { x, y }));
            for (a, b) in squares().flat_map(|a| squares().map(move |b| (a, b))) {
                let window = Window::around(a, b, side).unwrap();
                assert_eq!(window.fewest_moves(a, b), board.fewest_moves(a, b), "{a:?} {b:?}");
            }
        }
    }

    #[test]
    fn a_window_too_large_to_hold_is_refused() {
        let reason = run("1  4001 1 1 4001 4001").unwrap_err();
        assert!(reason.contains("would cover 4001 x 4001 squares"), "{reason}");
    }

    #[test]
    fn layout_does_not_matter() {
        assert_eq!(run("\u{feff}1\r\n\r\n6\r\n4 5\r\n1 1").unwrap(), "3\n");
    }

    #[test]
    fn malformed_input_is_refused_with_its_reason() {
        for (input, reason) in [
            ("", "the input ends before T"),
            ("1 8 1 1 2", "the input ends before ty"),
            ("1 8 1 1 9 1", "tx must be a number from 1 to 8"),
            ("1 8 -1 1 2 1", "kx must be a number from 1 to 8"),
            ("1 99999999999999999999999", "N must be a number from 1 to 1000000000"),
            ("1 8 1 1 2 3 8", "the input goes on after its T queries"),
        ] {
            assert_eq!(run(input).unwrap_err(), reason);
        }
    }
}
