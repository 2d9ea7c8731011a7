//! The textbook method, which is right but learns nothing from its dead ends.
//!
//! Call the gap between two neighbouring islands a *channel*. Connectivity aside, the puzzle is an
//! exact cover, which Knuth's Algorithm X solves:
//!
//! - An *action* lays one link in a channel, and may be taken twice.
//! - An island is a *requirement* with a multiplicity: its digit is how often it must be covered.
//! - A crossing is an *optional requirement*: at most one of its two channels may cover it.
//!
//! The search picks a tight requirement and one of its actions. It takes that action, and if no
//! solution follows, strikes it out instead. These two branches miss nothing, and never reach the
//! same links in two orders. The matrix is so regular that counters stand in for dancing links.
//!
//! Two things precede each guess. *Reduction* lays every link that an island cannot do without.
//! The *connectivity test* then gives up if the channels that have links, or may yet get them, do
//! not join all the islands; on a finished cover, that is the puzzle's own rule.
//!
//! Left at that, the search refutes a hopeless corner anew for every way of filling in the rest of
//! the board. So islands that keep failing are picked first, and the search starts over with that
//! knowledge after 1, 2, 4, ... dead ends. The runs keep doubling in length, so one finishes.
//!
//! For n islands, time O(n) a guess and exponentially many guesses at worst; memory O(n).

use std::cmp::Reverse;
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::process::ExitCode;

const MAX_SIDE: usize = 100;
const MAX_LINKS: u8 = 2;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match solve(io::stdin().lock(), BufWriter::new(io::stdout().lock())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn solve(input: impl BufRead, mut output: impl Write) -> Result<()> {
    let puzzle = Puzzle::new(&read_grid(input)?);
    match Cover::new(&puzzle).search() {
        None => writeln!(output, "-1")?,
        Some(links) => {
            for (channel, amount) in puzzle.channels.iter().zip(links).filter(|pair| pair.1 > 0) {
                let [from, to] = channel.ends.map(|end| &puzzle.islands[end]);
                writeln!(output, "{} {} {} {} {amount}", from.x, from.y, to.x, to.y)?;
            }
        }
    }
    Ok(output.flush()?)
}

/// The requirements and the actions, which refer to each other by index.
struct Puzzle {
    islands: Vec<Island>,
    channels: Vec<Channel>,
}

struct Island {
    x: usize,
    y: usize,
    digit: u8,
    channels: Vec<usize>,
}

struct Channel {
    ends: [usize; 2],
    /// The channels that this one crosses.
    rivals: Vec<usize>,
}

impl Puzzle {
    /// `grid` holds each island's digit, and 0 for water.
    fn new(grid: &[Vec<u8>]) -> Self {
        let mut puzzle = Self { islands: Vec::new(), channels: Vec::new() };
        let mut last_in_column: [Option<usize>; MAX_SIDE] = [None; MAX_SIDE];
        let mut horizontal_over = vec![[None; MAX_SIDE]; grid.len()];
        for (y, row) in grid.iter().enumerate() {
            let mut last_in_row = None;
            for (x, &digit) in row.iter().enumerate().filter(|cell| *cell.1 > 0) {
                let island = puzzle.islands.len();
                puzzle.islands.push(Island { x, y, digit, channels: Vec::new() });
                if let Some(left) = last_in_row.replace(island) {
                    let channel = puzzle.add_channel([left, island], Vec::new());
                    horizontal_over[y][puzzle.islands[left].x + 1..x].fill(Some(channel));
                }
                if let Some(above) = last_in_column[x].replace(island) {
                    let rows_between = &horizontal_over[puzzle.islands[above].y + 1..y];
                    let rivals = rows_between.iter().filter_map(|row| row[x]).collect();
                    puzzle.add_channel([above, island], rivals);
                }
            }
        }
        puzzle
    }

    fn add_channel(&mut self, ends: [usize; 2], rivals: Vec<usize>) -> usize {
        let channel = self.channels.len();
        for end in ends {
            self.islands[end].channels.push(channel);
        }
        for &rival in &rivals {
            self.channels[rival].rivals.push(channel);
        }
        self.channels.push(Channel { ends, rivals });
        channel
    }

    /// The most links that a channel can have in a solution.
    fn capacity(&self, channel: &Channel) -> u8 {
        let [a, b] = channel.ends.map(|end| self.islands[end].digit);
        // Two islands that use each other up are cut off from any others.
        let most = if a == b && self.islands.len() > 2 { a - 1 } else { a.min(b) };
        most.min(MAX_LINKS)
    }
}

/// A partial cover: the links laid so far, and what they leave of the matrix.
struct Cover<'a> {
    puzzle: &'a Puzzle,
    /// For each island, the links that it still lacks.
    need: Vec<u8>,
    /// For each channel, the links that it has.
    laid: Vec<u8>,
    /// For each channel, the links that it may still get. Never more than either end needs.
    spare: Vec<u8>,
    /// Every change in order, for backtracking.
    trail: Vec<Change>,
    /// The islands whose channels have changed since reduction last saw them.
    unreduced: Vec<usize>,
    /// For each island, how often it has run short of links or been part of a failed guess.
    failures: Vec<u64>,
}

enum Change {
    Laid { channel: usize },
    Limited { channel: usize, old_spare: u8 },
}

impl<'a> Cover<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            need: puzzle.islands.iter().map(|island| island.digit).collect(),
            laid: vec![0; puzzle.channels.len()],
            spare: puzzle.channels.iter().map(|channel| puzzle.capacity(channel)).collect(),
            trail: Vec::new(),
            unreduced: (0..puzzle.islands.len()).collect(),
            failures: vec![0; puzzle.islands.len()],
        }
    }

    /// Algorithm X. Gives the links in each channel, or `None` if there is no solution.
    fn search(mut self) -> Option<Vec<u8>> {
        // A link has two ends. The search would take exponential time to find that out.
        if self.need.iter().filter(|&need| need % 2 == 1).count() % 2 == 1 {
            return None;
        }
        // Not recursive, because guesses on the largest boards nest thousands deep.
        let mut guesses = Vec::new();
        let mut dead_ends = 0_u64;
        loop {
            if self.reduce() && self.can_connect() {
                let Some(channel) = self.choose_action() else { return Some(self.laid) };
                guesses.push((channel, self.trail.len()));
                self.lay(channel);
                continue;
            }
            let &(channel, trail_length) = guesses.last()?;
            for end in self.puzzle.channels[channel].ends {
                self.failures[end] += 1;
            }
            dead_ends += 1;
            if dead_ends.is_power_of_two() {
                self.undo_to(guesses[0].1);
                guesses.clear();
            } else {
                self.undo_to(trail_length);
                guesses.pop();
                self.limit(channel, 0);
            }
        }
    }

    /// An open channel of the island that has failed most, and then by Knuth's rule has the fewest
    /// actions to spare. `None` once every island is covered.
    fn choose_action(&self) -> Option<usize> {
        let uncovered = (0..self.need.len()).filter(|&island| self.need[island] > 0);
        let island = uncovered.min_by_key(|&island| {
            (Reverse(self.failures[island]), self.supply(island) - self.need[island])
        })?;
        let channels = self.puzzle.islands[island].channels.iter();
        channels.copied().find(|&channel| self.spare[channel] > 0)
    }

    /// Lays forced links until none is left. False if an island can no longer be covered.
    fn reduce(&mut self) -> bool {
        while let Some(island) = self.unreduced.pop() {
            let Some(slack) = self.supply(island).checked_sub(self.need[island]) else {
                self.failures[island] += 1;
                return false;
            };
            // The island can forgo `slack` links in all, so a channel that offers more is needed.
            let channels = &self.puzzle.islands[island].channels;
            if let Some(&channel) = channels.iter().find(|&&channel| self.spare[channel] > slack) {
                self.lay(channel);
            }
        }
        true
    }

    /// Whether the channels that have links, or may get them, join all the islands.
    fn can_connect(&self) -> bool {
        let mut reached = vec![false; self.need.len()];
        let mut frontier = Vec::from_iter((!reached.is_empty()).then_some(0));
        while let Some(island) = frontier.pop() {
            if std::mem::replace(&mut reached[island], true) {
                continue;
            }
            for &channel in &self.puzzle.islands[island].channels {
                if self.laid[channel] + self.spare[channel] > 0 {
                    let [a, b] = self.puzzle.channels[channel].ends;
                    frontier.push(if a == island { b } else { a });
                }
            }
        }
        !reached.contains(&false)
    }

    /// The most links that an island may still get.
    fn supply(&self, island: usize) -> u8 {
        self.puzzle.islands[island].channels.iter().map(|&channel| self.spare[channel]).sum()
    }

    /// Takes an action: covers both ends once, and strikes out the actions that no longer fit.
    fn lay(&mut self, channel: usize) {
        let Puzzle { islands, channels } = self.puzzle;
        self.trail.push(Change::Laid { channel });
        self.laid[channel] += 1;
        self.limit(channel, self.spare[channel] - 1);
        for end in channels[channel].ends {
            self.need[end] -= 1;
            for &neighbour in &islands[end].channels {
                self.limit(neighbour, self.need[end]);
            }
        }
        for &rival in &channels[channel].rivals {
            self.limit(rival, 0);
        }
    }

    /// Lets a channel get at most `spare` more links.
    fn limit(&mut self, channel: usize, spare: u8) {
        if spare < self.spare[channel] {
            self.trail.push(Change::Limited { channel, old_spare: self.spare[channel] });
            self.spare[channel] = spare;
            self.unreduced.extend(self.puzzle.channels[channel].ends);
        }
    }

    /// Goes back to just before a guess, when there was nothing left to reduce.
    fn undo_to(&mut self, trail_length: usize) {
        self.unreduced.clear();
        for change in self.trail.drain(trail_length..).rev() {
            match change {
                Change::Laid { channel } => {
                    self.laid[channel] -= 1;
                    for end in self.puzzle.channels[channel].ends {
                        self.need[end] += 1;
                    }
                }
                Change::Limited { channel, old_spare } => self.spare[channel] = old_spare,
            }
        }
    }
}

/// Reads up to the last row and no further, because the site never closes standard input.
fn read_grid(mut input: impl BufRead) -> Result<Vec<Vec<u8>>> {
    let width = read_side(&mut input, "the width")?;
    let height = read_side(&mut input, "the height")?;
    let digit = |cell| match cell {
        b'.' => Some(0),
        b'1'..=b'8' => Some(cell - b'0'),
        _ => None,
    };
    let read_row = |y| {
        let line = read_line(&mut input, &format!("row {y}"))?;
        let row: Option<Vec<u8>> = line.bytes().map(digit).collect();
        row.filter(|row| row.len() == width)
            .ok_or_else(|| format!("row {y} must be {width} cell(s), each `.` or 1 to 8").into())
    };
    (0..height).map(read_row).collect()
}

fn read_side(input: &mut impl BufRead, what: &str) -> Result<usize> {
    let side = read_line(input, what)?.parse().ok();
    side.filter(|side| (1..=MAX_SIDE).contains(side))
        .ok_or_else(|| format!("{what} must be a number from 1 to {MAX_SIDE}").into())
}

/// The next line that is not blank, trimmed.
fn read_line(input: &mut impl BufRead, what: &str) -> Result<String> {
    const TOO_LONG: usize = 1 << 16;
    loop {
        let mut line = String::new();
        match input.take(TOO_LONG as u64).read_line(&mut line)? {
            0 => return Err(format!("the input ends before {what}").into()),
            TOO_LONG => return Err(format!("the line for {what} is too long").into()),
            _ => {}
        }
        let text = line.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() {
            return Ok(text.to_owned());
        }
    }
}
