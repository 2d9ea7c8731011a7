//! The textbook method: breadth-first search by layers, with a `HashSet` for each of the latest
//! three. It tries every slide from both ends and hashes a whole grid each time, which is too slow
//! in a tray with much room.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::{iter, mem};

const MAX_SIDE: u8 = 6;
const MAX_BLOCK_SIDE: u8 = 3;

/// The cells in a row. The last is always wall, so that no block slides from one row to the next.
const STRIDE: u8 = MAX_SIDE + 1;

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
    let text = io::read_to_string(input)?;
    let puzzle = Puzzle::parse(&text)?;
    match puzzle.shortest_solution() {
        Some(moves) => {
            writeln!(output, "{}", moves.len())?;
            for Move { block, from, to } in moves {
                let name = puzzle.blocks[usize::from(block)].name;
                let [from, to] = [from, to].map(|at| format!("({},{})", at / STRIDE, at % STRIDE));
                writeln!(output, "{name} {from} {to}")?;
            }
        }
        None => writeln!(output, "-1")?,
    }
    Ok(output.flush()?)
}

/// `row * STRIDE + column`.
type Cell = u8;

/// A set of cells, one bit each.
type Cells = u64;

/// For each block, its corner: the top left of its bounding box.
type Layout = [Cell; (MAX_SIDE * MAX_SIDE) as usize];

/// For each cell, the kind of the block whose first cell it is, or 0. Corners would not do, as
/// two blocks can share one.
type Pattern = [u8; (MAX_SIDE * STRIDE) as usize];

struct Puzzle<'a> {
    walls: Cells,
    blocks: Vec<Block<'a>>,
    start: Layout,
    target: usize,
    goal: Cell,
}

struct Block<'a> {
    name: &'a str,
    /// The cells that it covers when its corner is cell 0.
    shape: Cells,
    /// The same for interchangeable blocks, and never 0.
    kind: u8,
}

#[derive(Clone, Copy)]
struct Move {
    block: u8,
    from: Cell,
    to: Cell,
}

/// How the search first reached a layout: by `last`, after the arrival with the index `previous`.
struct Arrival {
    previous: Option<usize>,
    last: Move,
}

impl Puzzle<'_> {
    fn shortest_solution(&self) -> Option<Vec<Move>> {
        if self.start[self.target] == self.goal {
            return Some(Vec::new());
        }
        let mut arrivals = Vec::new();
        let mut frontier = vec![(self.start, None)];
        let mut layer_before = HashSet::new();
        let mut layer = HashSet::from([self.pattern(&self.start)]);
        while !frontier.is_empty() {
            let mut layer_after = HashSet::new();
            for (layout, previous) in mem::take(&mut frontier) {
                for last in self.moves(&layout) {
                    let mut next = layout;
                    next[usize::from(last.block)] = last.to;
                    let pattern = self.pattern(&next);
                    let older = layer.contains(&pattern) || layer_before.contains(&pattern);
                    if older || !layer_after.insert(pattern) {
                        continue;
                    }
                    frontier.push((next, Some(arrivals.len())));
                    arrivals.push(Arrival { previous, last });
                    if next[self.target] == self.goal {
                        return Some(moves_to_latest(&arrivals));
                    }
                }
            }
            layer_before = mem::replace(&mut layer, layer_after);
        }
        None
    }

    fn pattern(&self, layout: &Layout) -> Pattern {
        let mut pattern = [0; mem::size_of::<Pattern>()];
        for (block, corner) in iter::zip(&self.blocks, layout) {
            pattern[(block.shape << corner).trailing_zeros() as usize] = block.kind;
        }
        pattern
    }

    fn moves<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = Move> + 'a {
        let placed = iter::zip(&self.blocks, layout).map(|(block, &corner)| (block.shape, corner));
        let taken = placed.clone().fold(self.walls, |taken, (shape, at)| taken | (shape << at));
        placed.zip(0..).flat_map(move |((shape, from), block)| {
            let corners = destinations(shape, from, taken & !(shape << from));
            members(corners).map(move |to| Move { block, from, to })
        })
    }
}

/// The other corners that a shape can slide to: a flood fill, by steps of one cell.
fn destinations(shape: Cells, from: Cell, obstacles: Cells) -> Cells {
    let mut reached: Cells = 1 << from;
    let mut fresh = reached;
    while fresh != 0 {
        let adjacent = (fresh << 1) | (fresh >> 1) | (fresh << STRIDE) | (fresh >> STRIDE);
        // A corner is blocked if any cell of the shape, at its offset from there, is an obstacle.
        fresh = members(shape).fold(adjacent & !reached, |free, at| free & !(obstacles >> at));
        reached |= fresh;
    }
    reached & !(1 << from)
}

fn members(mut cells: Cells) -> impl Iterator<Item = Cell> {
    iter::from_fn(move || {
        let first = cells.trailing_zeros() as Cell;
        cells &= cells.checked_sub(1)?;
        Some(first)
    })
}

fn moves_to_latest(arrivals: &[Arrival]) -> Vec<Move> {
    let backwards = iter::successors(arrivals.last(), |arrival| Some(&arrivals[arrival.previous?]));
    let mut moves: Vec<Move> = backwards.map(|arrival| arrival.last).collect();
    moves.reverse();
    moves
}

impl<'a> Puzzle<'a> {
    fn parse(text: &'a str) -> Result<Self, String> {
        let mut words = Words(text.trim_start_matches('\u{feff}').split_whitespace());
        let rows = words.number("the number of rows", 1..=MAX_SIDE)?;
        let columns = words.number("the number of columns", 1..=MAX_SIDE)?;

        let mut walls = Cells::MAX;
        let mut named: Vec<(&str, Cells)> = Vec::new();
        for cell in (0..rows * STRIDE).filter(|cell| cell % STRIDE < columns) {
            walls &= !(1 << cell);
            let word = words.next("the last cell")?;
            if let Some((_, cells)) = named.iter_mut().find(|(name, _)| *name == word) {
                *cells |= 1 << cell;
            } else if word.bytes().any(|byte| byte != b'.') {
                named.push((word, 1 << cell));
            }
        }

        let target_name = words.next("the target")?;
        let target = named.iter().position(|&(name, _)| name == target_name);
        let target = target.ok_or("the target is not on the board")?;
        let (_, height, width) = bounding_box(named[target].1);
        let goal = words.number("the goal's row", 0..=rows - height)? * STRIDE
            + words.number("the goal's column", 0..=columns - width)?;
        if words.0.next().is_some() {
            return Err("text after the end of the input".into());
        }

        let mut blocks: Vec<Block> = Vec::new();
        let mut start = [0; mem::size_of::<Layout>()];
        for (index, (name, cells)) in named.into_iter().enumerate() {
            let (corner, height, width) = bounding_box(cells);
            if height.max(width) > MAX_BLOCK_SIDE {
                return Err(format!("block `{name:.30}` is over {MAX_BLOCK_SIDE} cells across"));
            }
            let shape = cells >> corner;
            let twin =
                (0..index).find(|&i| i != target && index != target && blocks[i].shape == shape);
            blocks.push(Block { name, shape, kind: twin.unwrap_or(index) as u8 + 1 });
            start[index] = corner;
        }
        Ok(Self { walls, blocks, start, target, goal })
    }
}

/// The corner, height and width of a set that is not empty.
fn bounding_box(cells: Cells) -> (Cell, u8, u8) {
    let (mut top, mut left, mut bottom, mut right) = (MAX_SIDE, MAX_SIDE, 0, 0);
    for (row, column) in members(cells).map(|cell| (cell / STRIDE, cell % STRIDE)) {
        (top, bottom) = (top.min(row), bottom.max(row));
        (left, right) = (left.min(column), right.max(column));
    }
    (top * STRIDE + left, bottom - top + 1, right - left + 1)
}

struct Words<'a>(std::str::SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn next(&mut self, what: &str) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| format!("the input ends before {what}"))
    }

    fn number(&mut self, what: &str, range: RangeInclusive<u8>) -> Result<u8, String> {
        let value = self.next(what)?.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("{what} must be from {} to {}", range.start(), range.end()))
    }
}
