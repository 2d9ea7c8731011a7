//! The textbook method, which is right but can take exponential time on a narrow board.
//!
//! Warnsdorff's rule moves to the square with the fewest exits, which uses up the awkward squares
//! while they can still be reached. Ties go to the square farthest from a goal, so that what is
//! left stays in one piece round it: the centre suits most boards, and the far end a narrow one.
//! Where the rule fails, the search backtracks. It needs no recursion and no stack but the tour
//! itself: undoing a move restores the exits, and so the order in which moves were being tried.
//!
//! A square with one exit can only end the tour, so two of them refute a path at once. An early
//! mistake may still show too late for backtracking to reach it, so each start gets an allowance
//! of retreats, which doubles from round to round. The answer is `-1` when a counting argument
//! forbids a tour, or when every start has been searched to the end.
//!
//! Time O(MN) when the rule succeeds and exponential at worst, memory O(MN).

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;

const MAX_SQUARES: usize = 25_000_000;

/// The (dx, dy) of each direction.
const JUMPS: [(isize, isize); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

fn main() -> ExitCode {
    match solve(io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn solve(input: impl BufRead, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    match Board::parse(&io::read_to_string(input)?)?.tour() {
        Some(Tour { start: (x, y), directions }) => {
            write!(output, "{x} {y}")?;
            for direction in directions {
                output.write_all(&[b' ', b'0' + direction])?;
            }
            writeln!(output)?;
        }
        None => writeln!(output, "-1")?,
    }
    Ok(output.flush()?)
}

/// A column and a row.
type Square = (usize, usize);

struct Tour {
    start: Square,
    directions: Vec<u8>,
}

struct Board {
    height: usize,
    width: usize,
    hole: Square,
}

impl Board {
    fn parse(text: &str) -> Result<Self, String> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace();
        let mut number = |name: &str, range: RangeInclusive<usize>| {
            let word = words.next().ok_or_else(|| format!("the input ends before {name}"))?;
            word.parse()
                .ok()
                .filter(|value| range.contains(value))
                .ok_or_else(|| format!("{name} must be from {} to {}", range.start(), range.end()))
        };
        let height = number("the height", 1..=MAX_SQUARES)?;
        let narrowest = if height == 1 { 2 } else { 1 };
        let width = number("the width", narrowest..=MAX_SQUARES / height)?;
        let x = number("the hole's column", 0..=width - 1)?;
        let y = number("the hole's row", 0..=height - 1)?;
        match words.next() {
            None => Ok(Self { height, width, hole: (x, y) }),
            Some(_) => Err("text after the end of the input".into()),
        }
    }

    fn tour(&self) -> Option<Tour> {
        if self.is_hopeless() {
            return None;
        }
        let mut search = Search::new(self);
        let centre = (self.width / 2, self.height / 2);
        let mut allowance = 16;
        loop {
            let mut starts = self.starts();
            let mut all_refuted = true;
            for start in starts.by_ref().take(allowance) {
                let opposite = (self.width - 1 - start.0, self.height - 1 - start.1);
                for goal in [centre, opposite] {
                    match search.run(start, goal, allowance) {
                        Outcome::Found => {
                            return Some(Tour { start, directions: search.directions })
                        }
                        Outcome::Refuted => break,
                        Outcome::Abandoned => all_refuted = false,
                    }
                }
            }
            if all_refuted && starts.next().is_none() {
                return None;
            }
            allowance *= 2;
        }
    }

    /// The obstacles that a search would take exponential time to discover.
    fn is_hopeless(&self) -> bool {
        let (x, y) = self.hole;
        let squares = self.height * self.width;
        // With two lines or fewer, no jump leads from an odd to an even place along them.
        let too_thin = self.height.min(self.width) <= 2 && squares > 2;
        // Colours alternate along a tour, so neither can outnumber the other by two.
        let unbalanced = squares % 2 == 1 && (x + y) % 2 == 1;
        // The outer two of four lines lead only to the inner two. If they hold more squares, the
        // tour must alternate between outer and inner, and so meets outer squares of one colour.
        let inner_hole = |lines, line| lines == 4 && (line == 1 || line == 2);
        too_thin || unbalanced || inner_hole(self.height, y) || inner_hole(self.width, x)
    }

    /// The squares of the other colour than the hole, where every tour has at least one end.
    /// They come from the two short sides in turn, working inwards.
    fn starts(&self) -> impl Iterator<Item = Square> {
        let Self { height, width, hole } = *self;
        (0..height * width)
            .map(move |n| if n % 2 == 0 { n / 2 } else { height * width - 1 - n / 2 })
            .map(
                move |n| {
                    if height < width {
                        (n / height, n % height)
                    } else {
                        (n % width, n / width)
                    }
                },
            )
            .filter(move |(x, y)| (x + y + hole.0 + hole.1) % 2 == 1)
    }
}

enum Outcome {
    Found,
    Refuted,
    Abandoned,
}

/// A partial tour. Squares are cells of one array, with a margin that catches jumps off the board.
struct Search<'a> {
    board: &'a Board,
    /// The cells in a row. It is odd, which makes a cell's parity its colour.
    stride: usize,
    /// For each cell, how many of its neighbours are open or under the knight, plus `CLOSED`.
    exits: Vec<u8>,
    /// The sum of `demand` over all cells. A tour has one last square, so it can meet only 1.
    total_demand: usize,
    last_colour: usize,
    knight: usize,
    directions: Vec<u8>,
}

const MARGIN: usize = 2;

/// Added to the exits of the margin, the hole and the visited squares.
const CLOSED: u8 = 16;

impl<'a> Search<'a> {
    fn new(board: &'a Board) -> Self {
        let stride = (board.width + 2 * MARGIN) | 1;
        let squares = board.height * board.width;
        let mut search = Self {
            board,
            stride,
            exits: vec![CLOSED; stride * (board.height + 2 * MARGIN)],
            total_demand: 0,
            last_colour: (board.hole.0 + board.hole.1 + squares + 1) % 2,
            knight: 0,
            directions: Vec::with_capacity(squares),
        };
        for y in 0..board.height {
            for x in (0..board.width).filter(|&x| (x, y) != board.hole) {
                let cell = search.cell((x, y));
                search.adjust(cell, |exits| exits - CLOSED);
                search.adjust_neighbours(cell, |exits| exits + 1);
            }
        }
        search
    }

    /// Looks for a tour from `start`, undoing at most `allowance` moves on the way. `goal` only
    /// breaks ties. Unless it finds a tour, it leaves the board as it was.
    fn run(&mut self, start: Square, goal: Square, mut allowance: usize) -> Outcome {
        self.knight = self.cell(start);
        self.adjust(self.knight, |exits| exits + CLOSED);
        let mut tried = None;
        while self.directions.len() < self.board.height * self.board.width - 2 {
            if let Some(direction) = self.best_direction_after(tried, goal) {
                self.advance(direction);
                tried = None;
            } else if allowance > 0 && !self.directions.is_empty() {
                allowance -= 1;
                tried = self.retreat();
            } else {
                let refuted = self.directions.is_empty();
                while self.retreat().is_some() {}
                self.adjust(self.knight, |exits| exits - CLOSED);
                return if refuted { Outcome::Refuted } else { Outcome::Abandoned };
            }
        }
        Outcome::Found
    }

    /// Warnsdorff's choice among the moves that rank after `tried`, if the path can be completed.
    fn best_direction_after(&self, tried: Option<u8>, goal: Square) -> Option<u8> {
        if self.total_demand > 1 {
            return None;
        }
        let x = (self.knight % self.stride - MARGIN) as isize - goal.0 as isize;
        let y = (self.knight / self.stride - MARGIN) as isize - goal.1 as isize;
        let rank = |direction: u8| {
            let (dx, dy) = JUMPS[usize::from(direction)];
            // Jumps are equally long, so the most outward one ends farthest from the goal.
            (self.exits[self.jump(self.knight, direction)], -(x * dx + y * dy), direction)
        };
        let floor = tried.map(rank);
        let best = (0..8).map(rank).filter(|&rank| rank.0 < CLOSED && Some(rank) > floor).min();
        best.map(|(.., direction)| direction)
    }

    fn advance(&mut self, direction: u8) {
        let from = self.knight;
        self.knight = self.jump(from, direction);
        self.adjust(self.knight, |exits| exits + CLOSED);
        self.adjust_neighbours(from, |exits| exits - 1);
        self.directions.push(direction);
    }

    /// Undoes the last move, if there is one, and returns its direction.
    fn retreat(&mut self) -> Option<u8> {
        let direction = self.directions.pop()?;
        let from = self.jump(self.knight, (direction + 4) % 8);
        self.adjust_neighbours(from, |exits| exits + 1);
        self.adjust(self.knight, |exits| exits - CLOSED);
        self.knight = from;
        Some(direction)
    }

    fn adjust_neighbours(&mut self, cell: usize, change: impl Fn(u8) -> u8) {
        for direction in 0..8 {
            self.adjust(self.jump(cell, direction), &change);
        }
    }

    fn adjust(&mut self, cell: usize, change: impl Fn(u8) -> u8) {
        self.total_demand -= self.demand(cell);
        self.exits[cell] = change(self.exits[cell]);
        self.total_demand += self.demand(cell);
    }

    /// 0 if the tour can pass through the cell or need not, 1 if it must end there, else 2.
    fn demand(&self, cell: usize) -> usize {
        match self.exits[cell] {
            2.. => 0,
            1 if cell % 2 == self.last_colour => 1,
            _ => 2,
        }
    }

    fn cell(&self, (x, y): Square) -> usize {
        (y + MARGIN) * self.stride + x + MARGIN
    }

    fn jump(&self, cell: usize, direction: u8) -> usize {
        let (dx, dy) = JUMPS[usize::from(direction)];
        cell.wrapping_add_signed(dy * self.stride as isize + dx)
    }
}
