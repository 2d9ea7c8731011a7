//! # The Hybrid Knight (UVa 10477)
//!
//! A piece on an N×N board cycles through three moves: a knight's, a long knight's and a single
//! step. It may open with any of them and may finish with one diagonal step; find the fewest moves
//! between two squares.
//!
//! Where the piece can go depends on its square and on the move that is due, so the search is
//! breadth-first over those pairs. Two ideas let one search answer every query on a board.
//!
//! **Symmetry.** Reflecting the board changes no distance, and some reflection takes any start into
//! the *wedge*, the eighth of the board marked here. The end is reflected along with it.
//!
//! ```text
//! # # # . . .
//! . # # . . .
//! . . # . . .      The wedge of a 6×6 board has 6 squares,
//! . . . . . .      and that of the largest, 20×20, has 55.
//! . . . . . .
//! . . . . . .
//! ```
//!
//! **A bit for each start.** 55 bits fit in a word. So each square holds the *set* of starts that
//! have reached it, and one OR moves the pieces of all the starts at once. The round in which a
//! start's bit first shows on a square is their distance, and no distance is above 14.
//!
//! What is left is reading and writing. A query's line has at most eight bytes, so it is parsed in
//! the input's buffer, with one test for the buffer's end.
//!
//! Time O(N³) word operations to search a board, O(N⁴) to note its distances, and O(1) a query.
//! Memory O(N⁴) a board, which is 34 KB at most.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;

const MIN_SIDE: usize = 4;
const MAX_SIDE: usize = 20;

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
    let mut tables: [Option<Table>; MAX_SIDE + 1] = Default::default();
    while let Some(Set { number, side, queries }) = reader.set()? {
        let table = tables[side].get_or_insert_with(|| Table::new(side));
        writer.heading(number)?;
        for _ in 0..queries {
            let (start, end) = reader.query(table.squares.len())?;
            writer.answer(table.fewest_moves(start, end))?;
        }
    }
    Ok(writer.flush()?)
}

/// What is known of each square of one board. Squares are numbered from 0, row by row.
struct Table {
    squares: Vec<Square>,
}

struct Square {
    /// Where the eight symmetries take it.
    images: [u16; 8],
    /// A symmetry that takes it into the wedge, and the place in the wedge where it lands.
    symmetry: u8,
    place: u8,
    distances: Distances,
}

/// A set of squares of the wedge, with a bit for each place.
type Starts = u64;

/// The fewest moves to one square from each place of the wedge.
type Distances = [u8; Starts::BITS as usize];

impl Table {
    fn new(side: usize) -> Self {
        let in_wedge = |row, column| row <= column && 2 * column < side;
        let mut wedge = Vec::new();
        let mut places = vec![None; side * side];
        for square in (0..side * side).filter(|square| in_wedge(square / side, square % side)) {
            places[square] = Some(wedge.len() as u8);
            wedge.push(square);
        }

        let squares = search(side, &wedge).into_iter().enumerate().map(|(square, distances)| {
            let images = images(square / side, square % side, side);
            let (symmetry, place) = (0..)
                .zip(images)
                .find_map(|(symmetry, image)| Some((symmetry, places[usize::from(image)]?)))
                .expect("the wedge has an image of every square");
            Square { images, symmetry, place, distances }
        });
        Self { squares: squares.collect() }
    }

    #[inline]
    fn fewest_moves(&self, start: usize, end: usize) -> u8 {
        let start = &self.squares[start];
        let end = self.squares[end].images[usize::from(start.symmetry)];
        self.squares[usize::from(end)].distances[usize::from(start.place)]
    }
}

/// Where the symmetries take a square: they may flip the rows, flip the columns, and swap the two.
fn images(row: usize, column: usize, side: usize) -> [u16; 8] {
    let (r, c) = (row, column);
    let (flip_r, flip_c) = (side - 1 - row, side - 1 - column);
    [
        (r, c),
        (flip_r, c),
        (r, flip_c),
        (flip_r, flip_c),
        (c, r),
        (flip_c, r),
        (c, flip_r),
        (flip_c, flip_r),
    ]
    .map(|(row, column)| (row * side + column) as u16)
}

/// The fewest moves to each square from each square of `wedge`, by one search from all of them.
fn search(side: usize, wedge: &[usize]) -> Vec<Distances> {
    let mut distances = vec![[0; Starts::BITS as usize]; side * side];
    let mut reached = Grid::empty(side);
    for (place, square) in wedge.iter().enumerate() {
        reached.row_mut(square / side)[square % side] = 1 << place;
    }
    let mut unknown = wedge.len() * (side * side - 1);

    // Where the pieces can stand after exactly so many moves, by the move that is due. Going over
    // a square again costs nothing extra, so visits are not remembered.
    let mut due = [reached.clone(), reached.clone(), reached.clone()];
    let mut moves = 0;
    while unknown > 0 {
        moves += 1;
        let [knight, long_knight, step] = &due;
        // Nothing follows a diagonal step, so it counts as an arrival but is never due a move.
        let finished = Grid::union([knight, long_knight, step]).leap(1, 1);
        due = [step.leap(0, 1), knight.leap(1, 2), long_knight.leap(1, 3)];
        let arrived = Grid::union([&finished, &due[0], &due[1], &due[2]]);

        for (row, distances) in distances.chunks_mut(side).enumerate() {
            let squares = reached.row_mut(row).iter_mut().zip(arrived.row(row)).zip(distances);
            for ((reached, arrived), distances) in squares {
                let mut new = arrived & !*reached;
                *reached |= new;
                while new != 0 {
                    distances[new.trailing_zeros() as usize] = moves;
                    new &= new - 1;
                    unknown -= 1;
                }
            }
        }
    }
    distances
}

/// A set of starts for each square, inside an empty border that spares every test for an edge.
#[derive(Clone)]
struct Grid {
    side: usize,
    cells: Vec<Starts>,
}

impl Grid {
    /// As wide as the longest leap.
    const BORDER: usize = 3;

    fn empty(side: usize) -> Self {
        Self { side, cells: vec![0; (side + 2 * Self::BORDER).pow(2)] }
    }

    fn union<const N: usize>(grids: [&Self; N]) -> Self {
        let mut union = grids[0].clone();
        for grid in &grids[1..] {
            union.cells.iter_mut().zip(&grid.cells).for_each(|(cell, other)| *cell |= other);
        }
        union
    }

    /// Where the pieces can be after going `short` squares along one axis and `long` along the
    /// other. A leap can be undone, so a square gathers from the squares that it could leap to.
    fn leap(&self, short: isize, long: isize) -> Self {
        let mut after = Self::empty(self.side);
        for row in 0..self.side {
            // The squares to the left and to the right, so many rows down.
            let pair = |down, across: isize| [-across, across].map(|x| self.shifted(row, down, x));
            let ([a, b], [c, d]) = (pair(-short, long), pair(short, long));
            let ([e, f], [g, h]) = (pair(-long, short), pair(long, short));
            let landings = after.row_mut(row);
            for x in 0..self.side {
                landings[x] = a[x] | b[x] | c[x] | d[x] | e[x] | f[x] | g[x] | h[x];
            }
        }
        after
    }

    /// For each square of `row`, the cell that lies `down` and `right` of it.
    fn shifted(&self, row: usize, down: isize, right: isize) -> &[Starts] {
        let first = self.first_of(row).wrapping_add_signed(down * self.stride() as isize + right);
        &self.cells[first..][..self.side]
    }

    fn row(&self, row: usize) -> &[Starts] {
        self.shifted(row, 0, 0)
    }

    fn row_mut(&mut self, row: usize) -> &mut [Starts] {
        let first = self.first_of(row);
        &mut self.cells[first..][..self.side]
    }

    fn first_of(&self, row: usize) -> usize {
        (row + Self::BORDER) * self.stride() + Self::BORDER
    }

    fn stride(&self) -> usize {
        self.side + 2 * Self::BORDER
    }
}

/// The line that opens a set of queries.
pub struct Set {
    pub number: usize,
    pub side: usize,
    pub queries: usize,
}

/// The input, a chunk at a time so that none can exhaust memory.
pub struct Reader<R> {
    input: BufReader<R>,
    sets: usize,
}

impl<R: Read> Reader<R> {
    pub fn new(input: R) -> io::Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let mut input = BufReader::with_capacity(CHUNK, input);
        if input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self { input, sets: 0 })
    }

    /// The next set, or `None` at a zero or at the end of the input.
    pub fn set(&mut self) -> Result<Option<Set>, Error> {
        let side = match self.number("N") {
            Ok(0) => return Ok(None),
            Err(Error::Missing(_)) if self.sets > 0 => return Ok(None),
            side => within(side?, "N", MIN_SIDE, MAX_SIDE)?,
        };
        self.sets += 1;
        Ok(Some(Set { number: self.sets, side, queries: self.number("S")? }))
    }

    /// The next start and end, counted from 0, on a board of so many squares.
    #[inline]
    pub fn query(&mut self, squares: usize) -> Result<(usize, usize), Error> {
        if let Some((start, end, length)) = plain_line(self.input.buffer()) {
            if (1..=squares).contains(&start) && (1..=squares).contains(&end) {
                self.input.consume(length);
                return Ok((start - 1, end - 1));
            }
        }
        let start = within(self.number("B")?, "B", 1, squares)?;
        let end = within(self.number("E")?, "E", 1, squares)?;
        Ok((start - 1, end - 1))
    }

    /// The next number, a byte at a time: for any spacing, across chunks, and to name a fault.
    #[cold]
    fn number(&mut self, name: &'static str) -> Result<usize, Error> {
        let mut number: Option<usize> = None;
        while let Some(&byte) = self.input.fill_buf()?.first() {
            self.input.consume(1);
            if byte.is_ascii_digit() {
                let tens = number.unwrap_or(0).checked_mul(10);
                let longer = tens.and_then(|tens| tens.checked_add(usize::from(byte - b'0')));
                number = Some(longer.ok_or(Error::Unreadable(name))?);
            } else if !byte.is_ascii_whitespace() {
                return Err(Error::Unreadable(name));
            } else if number.is_some() {
                break;
            }
        }
        number.ok_or(Error::Missing(name))
    }
}

/// If `text` starts with a query laid out as usual: its two numbers, and the length of its line.
#[inline]
fn plain_line(text: &[u8]) -> Option<(usize, usize, usize)> {
    let line = text.get(..8)?;
    let (start, left) = short_number(line, b' ')?;
    let (end, right) = short_number(&line[left..], b'\n')?;
    Some((start, end, left + right))
}

/// If `text` starts with up to three digits and then `after`: their value, and the length of it all.
#[inline]
fn short_number(text: &[u8], after: u8) -> Option<(usize, usize)> {
    let mut number = 0;
    for (digits, &byte) in text[..4].iter().enumerate() {
        if !byte.is_ascii_digit() {
            return (byte == after).then_some((number, digits + 1));
        }
        number = 10 * number + usize::from(byte - b'0');
    }
    None
}

fn within(value: usize, name: &'static str, min: usize, max: usize) -> Result<usize, Error> {
    (min..=max).contains(&value).then_some(value).ok_or(Error::OutOfRange { name, value, min, max })
}

/// The output, gathered into chunks.
pub struct Writer<W> {
    output: W,
    text: Vec<u8>,
    /// The line for each answer, padded, and its length.
    lines: [([u8; 4], u8); 16],
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> Self {
        let lines = std::array::from_fn(|moves| match moves as u8 {
            moves @ ..=9 => ([b'0' + moves, b'\n', 0, 0], 2),
            moves => ([b'1', b'0' + moves - 10, b'\n', 0], 3),
        });
        Self { output, text: Vec::with_capacity(2 * CHUNK), lines }
    }

    pub fn heading(&mut self, set: usize) -> io::Result<()> {
        writeln!(self.text, "Set {set}:")?;
        self.flush_if_full()
    }

    /// A number below 16. Copying a fixed length and then cutting it needs no branch.
    #[inline]
    pub fn answer(&mut self, moves: u8) -> io::Result<()> {
        let (line, length) = self.lines[usize::from(moves % 16)];
        let end = self.text.len() + usize::from(length);
        self.text.extend_from_slice(&line);
        self.text.truncate(end);
        self.flush_if_full()
    }

    #[inline]
    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.text.len() >= CHUNK {
            self.flush()?;
        }
        Ok(())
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
    Unreadable(&'static str),
    OutOfRange { name: &'static str, value: usize, min: usize, max: usize },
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
            Self::OutOfRange { name, value, min, max } => {
                write!(f, "{name} must be from {min} to {max}, not {value}")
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
    fn the_longest_route_has_fourteen_moves() {
        let table = Table::new(20);
        let moves = (0..400 * 400).map(|pair| table.fewest_moves(pair / 400, pair % 400));
        assert_eq!(moves.max(), Some(14));
    }

    #[test]
    fn a_line_read_at_once_means_what_it_does_byte_by_byte() {
        for line in ["1 2\n", "400 399\n", "17 230\n", "230 7\n", "007 01\n", "1 0002\n"] {
            for (place, byte) in (0..line.len()).flat_map(|at| (0..=255).map(move |b| (at, b))) {
                let mut text = format!("{line}5 6\n7 8\n").into_bytes();
                text[place] = byte;
                let [mut quick, mut slow] = [(); 2].map(|()| Reader::new(&text[..]).unwrap());
                let mut square = || within(slow.number("B").ok()?, "B", 1, 400).ok();
                let expected = square().zip(square()).map(|(start, end)| (start - 1, end - 1));
                assert_eq!(quick.query(400).ok(), expected, "{text:?}");
            }
        }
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
            ("4 1\n1 17\n0 0\n", "E must be from 1 to 16, not 17"),
            ("4 1\n0 2", "B must be from 1 to 16, not 0"),
            ("4 1\n1 -2", "E is not a whole number, or is too large"),
            ("4 99999999999999999999", "S is not a whole number, or is too large"),
        ] {
            assert_eq!(run(input).unwrap_err(), reason);
        }
    }
}
