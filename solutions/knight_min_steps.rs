//! # Steps by Knight (the GeeksforGeeks format)
//!
//! Find the fewest knight moves between two squares of an N×N board, or -1 if there is no way.
//!
//! No search is needed. Let the squares be `long` apart on one axis and `short` on the other, with
//! long ≥ short. Three things hold a knight back:
//!
//! - a move gains at most 2 on one axis, so it takes at least long / 2 moves;
//! - a move gains at most 3 on both together, so it takes at least (long + short) / 3;
//! - a move changes the square's colour, so the count is even just when long + short is.
//!
//! The least count that meets all three is nearly always enough. Far from the target, one of the two
//! moves that head for it lowers that count by one, and so on until the target is near. There, four
//! cases need a detour, which the colours make two moves long:
//!
//! | Offset | Where                              | Moves    |
//! |--------|------------------------------------|----------|
//! | (1, 0) | anywhere                           | 3, not 1 |
//! | (2, 2) | anywhere                           | 4, not 2 |
//! | (1, 1) | to or from a corner                | 4, not 2 |
//! | (3, 0) | between two corners of a 4×4 board | 5, not 3 |
//!
//! Below 4×4 there is no room for any of this: the moves of a 3×3 board form one ring that leaves
//! out the centre, and a smaller board has no moves.
//!
//! What is left is reading and writing, so queries are parsed in the input's buffer, and long
//! numbers are converted eight digits at a time, in one word.
//!
//! Time O(1) a query, memory O(1).

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

const MAX_QUERIES: u32 = 1_000_000;
const MAX_SIDE: u32 = 1_000_000_000;

/// The bytes read or written at a time: few system calls, and still within the cache.
const CHUNK: usize = 1 << 16;

fn main() -> ExitCode {
    match solve(io::stdin().lock(), io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn solve(input: impl Read, output: impl Write) -> Result<(), Error> {
    let (mut reader, mut writer) = (Reader::new(input)?, Writer::new(output));
    for _ in 0..reader.count()? {
        writer.answer(reader.query()?.fewest_moves())?;
    }
    reader.finish()?;
    Ok(writer.flush()?)
}

/// A column and a row, counted from 1.
type Square = (u32, u32);

pub struct Query {
    pub side: u32,
    pub knight: Square,
    pub target: Square,
}

impl Query {
    #[inline]
    fn fewest_moves(&self) -> Option<u32> {
        if self.side < 4 {
            return self.on_tiny_board();
        }
        let (dx, dy) =
            (self.knight.0.abs_diff(self.target.0), self.knight.1.abs_diff(self.target.1));
        let (long, short) = (dx.max(dy), dx.min(dy));
        let bound = ((long + 1) / 2).max((long + short + 2) / 3);
        let direct = bound + (bound + long + short) % 2;
        Some(if long <= 3 {
            direct + 2 * u32::from(self.needs_detour(long, short))
        } else {
            direct
        })
    }

    /// With `&` and `|`, since a branch on any of these would often be mispredicted.
    fn needs_detour(&self, long: u32, short: u32) -> bool {
        let is_corner =
            |(x, y): Square| ((x == 1) | (x == self.side)) & ((y == 1) | (y == self.side));
        let at_corner = is_corner(self.knight) | is_corner(self.target);
        let offset = |x, y| (long == x) & (short == y);
        offset(1, 0) | offset(2, 2) | at_corner & (offset(1, 1) | offset(3, 0) & (self.side == 4))
    }

    fn on_tiny_board(&self) -> Option<u32> {
        /// Each square's place on the one tour round a 3×3 board.
        const RING: [[Option<u32>; 3]; 3] =
            [[Some(0), Some(3), Some(6)], [Some(5), None, Some(1)], [Some(2), Some(7), Some(4)]];
        let place = |(x, y): Square| RING[x as usize - 1][y as usize - 1];
        match (place(self.knight), place(self.target)) {
            _ if self.knight == self.target => Some(0),
            (Some(from), Some(to)) if self.side == 3 => {
                Some(from.abs_diff(to).min(8 - from.abs_diff(to)))
            }
            _ => None,
        }
    }
}

/// The input, a chunk at a time so that none can exhaust memory.
pub struct Reader<R> {
    input: BufReader<R>,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> io::Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let mut input = BufReader::with_capacity(CHUNK, input);
        if input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self { input })
    }

    pub fn count(&mut self) -> Result<u32, Error> {
        self.number("T", 0, MAX_QUERIES)
    }

    #[inline]
    pub fn query(&mut self) -> Result<Query, Error> {
        if let Some((query, length)) = plain_query(self.input.buffer()) {
            self.input.consume(length);
            return Ok(query);
        }
        let side = self.number("N", 1, MAX_SIDE)?;
        let mut coordinate = |name| self.number(name, 1, side);
        let knight = (coordinate("kx")?, coordinate("ky")?);
        let target = (coordinate("tx")?, coordinate("ty")?);
        Ok(Query { side, knight, target })
    }

    /// The next number, a byte at a time: for any spacing, across chunks, and to name a fault.
    #[cold]
    fn number(&mut self, name: &'static str, min: u32, max: u32) -> Result<u32, Error> {
        let mut number: Option<u32> = None;
        while let Some(&byte) = self.input.fill_buf()?.first() {
            self.input.consume(1);
            if byte.is_ascii_digit() {
                let tens = number.unwrap_or(0).saturating_mul(10);
                number = Some(tens.saturating_add(u32::from(byte - b'0')));
            } else if !byte.is_ascii_whitespace() {
                return Err(Error::Invalid { name, min, max });
            } else if number.is_some() {
                break;
            }
        }
        let number = number.ok_or(Error::Missing(name))?;
        (min..=max).contains(&number).then_some(number).ok_or(Error::Invalid { name, min, max })
    }

    /// Checks that only whitespace is left, since anything more means that T is too small.
    pub fn finish(self) -> Result<(), Error> {
        for byte in self.input.bytes() {
            if !byte?.is_ascii_whitespace() {
                return Err(Error::Surplus);
            }
        }
        Ok(())
    }
}

/// If `text` starts with a valid query laid out as usual, on three lines: that query, and its
/// length.
#[inline]
fn plain_query(text: &[u8]) -> Option<(Query, usize)> {
    let text = text.get(..5 * WINDOW)?;
    // A side below 100 shows in the first three bytes, and then every number is short.
    if (text[1] == b'\n') | (text[2] == b'\n') {
        query_by(short_number, text)
    } else {
        query_by(long_number, text)
    }
}

/// Reads the five numbers of a query with `number`, and checks each and the byte after it.
#[inline(always)]
fn query_by(number: impl Fn(&[u8]) -> Option<(u64, usize)>, text: &[u8]) -> Option<(Query, usize)> {
    let mut numbers = [0; 5];
    let mut length = 0;
    for (index, after) in b"\n \n \n".iter().enumerate() {
        let max = if index == 0 { MAX_SIDE } else { numbers[0] };
        let (value, digits) = number(&text[length..][..WINDOW])?;
        if !(1..=u64::from(max)).contains(&value) || text[length + digits] != *after {
            return None;
        }
        numbers[index] = value as u32;
        length += digits + 1;
    }
    let [side, kx, ky, tx, ty] = numbers;
    Some((Query { side, knight: (kx, ky), target: (tx, ty) }, length))
}

/// Room for the ten digits of the largest number, and the byte after.
const WINDOW: usize = 11;

/// The value of the one or two digits that `text` starts with, and how many they are. It has no
/// branch on the length, which a processor could not predict.
#[inline]
fn short_number(text: &[u8]) -> Option<(u64, usize)> {
    let [first, second] = [text[0], text[1]].map(|byte| u64::from(byte ^ b'0'));
    let has_second = u64::from(second < 10);
    (first < 10).then_some((first + has_second * (9 * first + second), 1 + has_second as usize))
}

/// Times a byte, this is a word with that byte in every place.
const EACH_BYTE: u64 = u64::MAX / 0xff;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;

/// The same for up to ten digits, of which the first eight are read as one word.
#[inline]
fn long_number(text: &[u8]) -> Option<(u64, usize)> {
    // Digits become 0 to 9, and adding 118 sets the top bit of anything larger.
    let digits = u64::from_le_bytes(text[..8].try_into().ok()?) ^ ZEROS;
    let gaps = (digits.wrapping_add(EACH_BYTE * 118) | digits) & (EACH_BYTE * 0x80);
    if gaps != 0 {
        let count = gaps.trailing_zeros() / 8;
        // Shifting out what follows the number gives it leading zeros.
        return Some((from_digits(digits.checked_shl(64 - 8 * count)?), count as usize));
    }
    let (mut number, mut count) = (from_digits(digits), 8);
    while count < WINDOW - 1 && text[count].is_ascii_digit() {
        number = 10 * number + u64::from(text[count] - b'0');
        count += 1;
    }
    Some((number, count))
}

/// The value of eight digits, a byte each, with the first in the lowest. Each multiplication joins
/// all neighbours at once: digits into pairs, pairs into fours, and fours into the whole.
#[inline]
fn from_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The reverse of [`from_digits`]. For parts this small, multiplying by 5243 / 2¹⁹ divides by 100,
/// and by 103 / 2¹⁰ divides by 10.
#[inline]
fn to_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 5243) >> 19) & 0x0000_007f_0000_007f;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (pairs - 10 * tens) << 8
}

/// The output, gathered into chunks.
pub struct Writer<W> {
    output: W,
    text: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> Self {
        Self { output, text: Vec::with_capacity(2 * CHUNK) }
    }

    /// A number of up to nine digits, or -1 for none.
    #[inline]
    pub fn answer(&mut self, moves: Option<u32>) -> io::Result<()> {
        match moves {
            None => self.text.extend_from_slice(b"-1\n"),
            Some(moves @ ..=99) => self.line(u64::from(moves / 10) << 56, moves % 10),
            Some(moves) => self.line(to_digits(u64::from(moves / 10)), moves % 10),
        }
        if self.text.len() >= CHUNK {
            self.flush()?;
        }
        Ok(())
    }

    /// The eight digits of `head` without their leading zeros, then the digit `last`.
    #[inline]
    fn line(&mut self, head: u64, last: u32) {
        let zeros = head.trailing_zeros() / 8;
        // Copying a fixed length and then cutting it needs no branch.
        let end = self.text.len() + 8 - zeros as usize;
        self.text.extend_from_slice(&(head | ZEROS).rotate_right(8 * zeros).to_le_bytes());
        self.text.truncate(end);
        self.text.extend_from_slice(&[b'0' + last as u8, b'\n']);
    }

    #[cold]
    pub fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.text)?;
        self.text.clear();
        self.output.flush()
    }
}

#[derive(Debug)]
pub enum Error {
    Io(io::Error),
    Missing(&'static str),
    Invalid { name: &'static str, min: u32, max: u32 },
    Surplus,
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
            Self::Invalid { name, min, max } => {
                write!(f, "{name} must be a number from {min} to {max}")
            }
            Self::Surplus => write!(f, "the input goes on after its T queries"),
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

    /// The fewest moves from `knight` to each square, indexed by its column and row.
    fn search(side: u32, knight: Square) -> [[Option<u32>; 31]; 31] {
        const MOVES: [(i32, i32); 8] =
            [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        let mut distances = [[None; 31]; 31];
        distances[knight.0 as usize][knight.1 as usize] = Some(0);
        let mut queue = std::collections::VecDeque::from([(knight.0 as i32, knight.1 as i32, 0)]);
        while let Some((x, y, moves)) = queue.pop_front() {
            for (dx, dy) in MOVES {
                let (x, y) = (x + dx, y + dy);
                let on_board = x >= 1 && y >= 1 && x <= side as i32 && y <= side as i32;
                if on_board && distances[x as usize][y as usize].is_none() {
                    distances[x as usize][y as usize] = Some(moves + 1);
                    queue.push_back((x, y, moves + 1));
                }
            }
        }
        distances
    }

    #[test]
    fn every_pair_up_to_thirty_by_thirty_agrees_with_a_search() {
        for side in 1..=30 {
            let squares: Vec<_> =
                (1..=side).flat_map(|x| (1..=side).map(move |y| (x, y))).collect();
            for &knight in &squares {
                let distances = search(side, knight);
                for &target in &squares {
                    let expected = distances[target.0 as usize][target.1 as usize];
                    let found = Query { side, knight, target }.fewest_moves();
                    assert_eq!(found, expected, "{side} {knight:?} {target:?}");
                }
            }
        }
    }

    /// Only true distances are 0 at the knight and, elsewhere, one more than the least a move away.
    #[test]
    fn on_the_largest_board_a_square_is_one_move_beyond_its_nearest_neighbour() {
        let side = MAX_SIDE;
        let around = |at: u32| at.saturating_sub(2).max(1)..=(at + 2).min(side);
        let lines = || [1, 4, side / 2, side - 3, side].into_iter().flat_map(around);
        let squares = || lines().flat_map(|x| lines().map(move |y| (x, y)));
        for knight in [(1, 1), (2, 2), (side, 1), (side / 2, side - 1)] {
            let moves = |target| Query { side, knight, target }.fewest_moves().unwrap();
            for (x, y) in squares().filter(|&target| target != knight) {
                let near = around(x).flat_map(|a| around(y).map(move |b| (a, b)));
                let neighbours = near.filter(|&(a, b)| x.abs_diff(a) * y.abs_diff(b) == 2);
                assert_eq!(moves((x, y)), 1 + neighbours.map(moves).min().unwrap());
            }
        }
    }

    #[test]
    fn numbers_of_every_length_are_printed() {
        let numbers = || (0..10_000).flat_map(|four| [four, four * 10, four * 100_001 / 10 * 10]);
        let mut writer = Writer::new(Vec::new());
        numbers().for_each(|number| writer.answer(Some(number)).unwrap());
        writer.flush().unwrap();
        let lines = std::str::from_utf8(&writer.output).unwrap().lines();
        assert!(lines.eq(numbers().map(|number| number.to_string())));
    }

    #[test]
    fn a_query_read_at_once_means_what_it_does_byte_by_byte() {
        for query in ["1000000000\n987654321 12345678\n7 0000054321\n", "90\n1 23\n90 04\n"] {
            for (place, byte) in (0..query.len()).flat_map(|at| (0..=255).map(move |b| (at, b))) {
                let mut text = query.as_bytes().to_vec();
                text[place] = byte;
                // Only a query with room to spare after it is read at once.
                let [slow, quick] = [0, 5 * WINDOW].map(|spaces| {
                    let padded = [&text[..], &vec![b' '; spaces]].concat();
                    let query = Reader::new(&padded[..]).unwrap().query().ok()?;
                    Some((query.side, query.knight, query.target))
                });
                assert_eq!(quick, slow, "{text:?}");
            }
        }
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
