//! Random puzzles whose number of patterns is bounded, for the generator and the checker's tests.

use super::random::Random;
use crate::puzzle::{Block, Cell, Puzzle, MAX_SIDE};
use std::collections::BTreeMap;

/// An input that grows with `size`, from 1 to 100.
pub fn random_input(random: &mut Random, size: usize) -> String {
    let max_patterns = (50 + size * size * size.max(10)) as u128;
    loop {
        let mut puzzle = fill_board(random, (3 + size / 8).min(MAX_SIDE));
        if puzzle.blocks.len() > 3 + size / 3 || pattern_bound(&puzzle) > max_patterns {
            continue;
        }
        // A goal picked blindly is mostly out of reach.
        puzzle.goal = if random.one_in(5) {
            let (height, width) = puzzle.blocks[puzzle.target].size();
            (random.within(0..=puzzle.rows - height), random.within(0..=puzzle.columns - width))
        } else {
            reachable_goal(random, &puzzle, 100 * size)
        };
        // Many targets are stuck where they stand, and a few of those are enough.
        if !puzzle.is_solved(&puzzle.start) || random.one_in(10) {
            return write(&puzzle);
        }
    }
}

/// Drops blocks on a board until few cells are left. The first is the target.
fn fill_board(random: &mut Random, max_side: usize) -> Puzzle {
    let [rows, columns] = [(); 2].map(|()| random.within(max_side - 2..=max_side));
    let mut puzzle =
        Puzzle { rows, columns, blocks: Vec::new(), start: Vec::new(), target: 0, goal: (0, 0) };
    // Few shapes, so that many blocks are alike.
    let mut shapes = vec![vec![(0, 0)]];
    shapes.extend((0..random.within(1..=3)).map(|_| random_shape(random)));

    let mut empty = rows * columns;
    let wanted_empty = random.within(1..=max_side);
    while puzzle.blocks.is_empty() || empty > wanted_empty {
        let index = puzzle.blocks.len();
        let shape = shapes[random.below(shapes.len())].clone();
        let cells = shape.len();
        puzzle.blocks.push(Block { name: name(index), shape });
        let room: Vec<Cell> = (0..rows)
            .flat_map(|row| (0..columns).map(move |column| (row, column)))
            .filter(|&corner| puzzle.is_inside(index, corner))
            .filter(|&corner| puzzle.obstacle(&puzzle.start, index, corner).is_none())
            .collect();
        if room.is_empty() {
            puzzle.blocks.pop();
        } else {
            puzzle.start.push(room[random.below(room.len())]);
            empty -= cells;
        }
    }
    puzzle
}

/// A to Z, then A1 to Z1.
fn name(index: usize) -> String {
    format!("{}{}", char::from(b'A' + (index % 26) as u8), "1".repeat(index / 26))
}

/// A rectangle, or now and then a part of one, which may be in pieces.
fn random_shape(random: &mut Random) -> Vec<Cell> {
    let [height, width] = [(); 2].map(|()| [1, 1, 2, 2, 3][random.below(5)]);
    let mut cells: Vec<Cell> = (0..height * width).map(|n| (n / width, n % width)).collect();
    if random.one_in(3) {
        random.shuffle(&mut cells);
        cells.truncate(random.within(1..=height * width));
        cells.sort_unstable();
    }
    let (top, left) = cells.iter().fold(cells[0], |a, b| (a.0.min(b.0), a.1.min(b.1)));
    cells.iter().map(|(row, column)| (row - top, column - left)).collect()
}

/// A pattern is fixed by the order in which reading the board meets the empty cells and each kind
/// of block. The number of such orders is a multinomial coefficient.
fn pattern_bound(puzzle: &Puzzle) -> u128 {
    let mut counts = BTreeMap::new();
    for (index, block) in puzzle.blocks.iter().enumerate() {
        *counts.entry((index == puzzle.target, &block.shape)).or_insert(0) += 1;
    }
    let covered: usize = puzzle.blocks.iter().map(|block| block.shape.len()).sum();
    let empty = (puzzle.rows * puzzle.columns - covered) as u128;
    let divisors = counts.into_values().chain([empty]).flat_map(|count| 1..=count);
    divisors.zip(1..).fold(1, |orders, (divisor, factor)| orders * factor / divisor)
}

/// The last new corner that the target comes to while the blocks wander at random.
fn reachable_goal(random: &mut Random, puzzle: &Puzzle, tries: usize) -> Cell {
    let mut layout = puzzle.start.clone();
    let mut visited = vec![layout[puzzle.target]];
    for _ in 0..tries {
        let block = random.below(layout.len());
        let corners = puzzle.destinations(&layout, block);
        if !corners.is_empty() {
            layout[block] = corners[random.below(corners.len())];
        }
        if !visited.contains(&layout[puzzle.target]) {
            visited.push(layout[puzzle.target]);
        }
    }
    visited[visited.len() - 1]
}

fn write(puzzle: &Puzzle) -> String {
    let mut grid = vec![vec!["."; puzzle.columns]; puzzle.rows];
    for (block, &corner) in puzzle.blocks.iter().zip(&puzzle.start) {
        for (row, column) in block.cells(corner) {
            grid[row][column] = &block.name;
        }
    }
    let grid: String = grid.iter().map(|row| row.join(" ") + "\n").collect();
    let Puzzle { rows, columns, goal: (row, column), .. } = puzzle;
    format!("{rows} {columns}\n{grid}{}\n{row} {column}\n", puzzle.blocks[puzzle.target].name)
}
