//! Klotski by plain breadth-first search, with a `HashSet` of every grid seen. Blocks of one shape
//! count as the same, the target aside. The input is trusted.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, BufRead, Write};

/// The cells of an 8×8 board whose rim is wall. A block's cells hold its number.
type Grid = [u8; 64];

const EMPTY: u8 = 254;
const WALL: u8 = 255;

struct Block<'a> {
    name: &'a str,
    /// Its cells, as offsets from its corner.
    shape: Vec<usize>,
    kind: u8,
}

struct Node {
    grid: Grid,
    parent: usize,
    /// The block that moved, and its corner before and after.
    last: (usize, usize, usize),
}

fn main() -> Result<(), Box<dyn Error>> {
    solve(io::stdin().lock(), io::BufWriter::new(io::stdout().lock()))
}

pub fn solve(input: impl BufRead, mut output: impl Write) -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(input)?;
    let words: Vec<&str> = text.split_whitespace().collect();
    let [_, columns, cells @ .., target, row, column] = &words[..] else {
        return Err("too few words".into());
    };
    let columns: usize = columns.parse()?;
    let goal = 8 * (row.parse::<usize>()? + 1) + column.parse::<usize>()? + 1;

    // The target is block 0.
    let mut names = vec![*target];
    let mut grid = [WALL; 64];
    for (index, name) in cells.iter().enumerate() {
        if !names.contains(name) && name.contains(|letter| letter != '.') {
            names.push(name);
        }
        let block = names.iter().position(|known| known == name);
        grid[8 * (index / columns + 1) + index % columns + 1] = block.map_or(EMPTY, |at| at as u8);
    }
    let mut blocks: Vec<Block> = Vec::new();
    for (number, name) in (0..).zip(names) {
        let own = || (0..64).filter(|&cell| grid[cell] == number);
        let (top, left) = own().fold((8, 8), |(top, left), at| (top.min(at / 8), left.min(at % 8)));
        let shape: Vec<usize> = own().map(|cell| cell - 8 * top - left).collect();
        let twin = blocks.iter().skip(1).find(|block| block.shape == shape);
        let kind = twin.map_or(number, |twin| twin.kind);
        blocks.push(Block { name, shape, kind });
    }

    let Some(moves) = search(grid, &blocks, goal) else { return Ok(writeln!(output, "-1")?) };
    writeln!(output, "{}", moves.len())?;
    for &(block, from, to) in moves.iter().rev() {
        let [from, to] = [from, to].map(|at| format!("({},{})", at / 8 - 1, at % 8 - 1));
        writeln!(output, "{} {from} {to}", blocks[block].name)?;
    }
    Ok(())
}

/// The moves of a shortest solution, last first.
fn search(grid: Grid, blocks: &[Block], goal: usize) -> Option<Vec<(usize, usize, usize)>> {
    let mut seen = HashSet::from([kinds(&corners(&grid, blocks), blocks)]);
    let mut queue = vec![Node { grid, parent: 0, last: (0, 0, 0) }];
    let mut reached = Vec::new();
    let mut head = 0;
    loop {
        let mut grid = queue.get(head)?.grid;
        let mut corners = corners(&grid, blocks);
        if corners[0] == goal {
            break;
        }
        for (number, Block { shape, .. }) in blocks.iter().enumerate() {
            let paint = |grid: &mut Grid, corner: usize, value: u8| {
                shape.iter().for_each(|offset| grid[corner + offset] = value);
            };
            let from = corners[number];
            paint(&mut grid, from, EMPTY);
            reached.clear();
            reached.push(from);
            let mut done = 0;
            while let Some(&at) = reached.get(done) {
                done += 1;
                for to in [at - 8, at + 8, at - 1, at + 1] {
                    let fits = shape.iter().all(|offset| grid[to + offset] == EMPTY);
                    if !fits || reached.contains(&to) {
                        continue;
                    }
                    reached.push(to);
                    corners[number] = to;
                    if seen.insert(kinds(&corners, blocks)) {
                        let mut node = Node { grid, parent: head, last: (number, from, to) };
                        paint(&mut node.grid, to, number as u8);
                        queue.push(node);
                    }
                }
            }
            corners[number] = from;
            paint(&mut grid, from, number as u8);
        }
        head += 1;
    }
    let mut moves = Vec::new();
    while head != 0 {
        moves.push(queue[head].last);
        head = queue[head].parent;
    }
    Some(moves)
}

fn corners(grid: &Grid, blocks: &[Block]) -> [usize; 36] {
    let mut corners = [0; 36];
    for (cell, &number) in grid.iter().enumerate().rev() {
        if let Some(block) = blocks.get(usize::from(number)) {
            corners[usize::from(number)] = cell - block.shape[0];
        }
    }
    corners
}

/// A grid with each block's kind on its first cell.
fn kinds(corners: &[usize], blocks: &[Block]) -> Grid {
    let mut grid = [EMPTY; 64];
    for (block, corner) in blocks.iter().zip(corners) {
        grid[corner + block.shape[0]] = block.kind;
    }
    grid
}
