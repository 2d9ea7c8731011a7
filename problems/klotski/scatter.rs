//! Random puzzles, for the generator and the checker's tests.

use super::random::Random;
use crate::puzzle::{Block, Cell, Puzzle, MAX_SIDE};
use std::collections::BTreeMap;

/// An input whose number of patterns is bounded, and grows with `size`, from 1 to 100.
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

/// A solvable 6×6 tray with 6 to 18 empty cells, and no bound on its patterns. The blocks slide
/// back at random from a goal in a corner, and the target never comes nearer to it, so that most
/// targets have the whole tray to cross.
#[allow(dead_code)] // The checker's tests could not solve these.
pub fn roomy_input(random: &mut Random) -> String {
    const TRIES: usize = 10_000;
    let rectangle =
        |height: usize, width| (0..height * width).map(|n| (n / width, n % width)).collect();
    let empty = random.within(6..=18);
    loop {
        // The blocks of the classic puzzle, and up to two other shapes.
        let mut shapes: Vec<Vec<Cell>> = vec![rectangle(1, 1), rectangle(1, 2), rectangle(2, 1)];
        shapes.extend((0..random.within(0..=2)).map(|_| random_shape(random)));
        let target = if random.one_in(3) { random_shape(random) } else { rectangle(2, 2) };
        let mut puzzle = empty_board(MAX_SIDE, MAX_SIDE);
        let target = Block { name: name(0), shape: target };
        let (height, width) = target.size();
        let goal = (random.below(2) * (MAX_SIDE - height), random.below(2) * (MAX_SIDE - width));
        (puzzle.blocks, puzzle.start, puzzle.goal) = (vec![target], vec![goal], goal);
        drop_blocks(random, &mut puzzle, &shapes, empty);
        if empty_cells(&puzzle) != empty {
            continue;
        }

        let distance = |(row, column): Cell| row.abs_diff(goal.0) + column.abs_diff(goal.1);
        for _ in 0..TRIES {
            let mut layout = puzzle.start.clone();
            slide_any(random, &puzzle, &mut layout);
            if distance(layout[puzzle.target]) >= distance(puzzle.start[puzzle.target]) {
                puzzle.start = layout;
            }
        }
        if !puzzle.is_solved(&puzzle.start) {
            return write(&puzzle);
        }
    }
}

/// A board with few empty cells.
fn fill_board(random: &mut Random, max_side: usize) -> Puzzle {
    let [rows, columns] = [(); 2].map(|()| random.within(max_side - 2..=max_side));
    let mut puzzle = empty_board(rows, columns);
    // Few shapes, so that many blocks are alike.
    let mut shapes = vec![vec![(0, 0)]];
    shapes.extend((0..random.within(1..=3)).map(|_| random_shape(random)));
    let wanted_empty = random.within(1..=max_side);
    drop_blocks(random, &mut puzzle, &shapes, wanted_empty);
    puzzle
}

fn empty_board(rows: usize, columns: usize) -> Puzzle {
    Puzzle { rows, columns, blocks: Vec::new(), start: Vec::new(), target: 0, goal: (0, 0) }
}

fn empty_cells(puzzle: &Puzzle) -> usize {
    let covered: usize = puzzle.blocks.iter().map(|block| block.shape.len()).sum();
    puzzle.rows * puzzle.columns - covered
}

/// Adds blocks until the board has a target, and no more than `wanted_empty` cells are left.
fn drop_blocks(
    random: &mut Random,
    puzzle: &mut Puzzle,
    shapes: &[Vec<Cell>],
    wanted_empty: usize,
) {
    let (rows, columns) = (puzzle.rows, puzzle.columns);
    while puzzle.blocks.is_empty() || empty_cells(puzzle) > wanted_empty {
        let index = puzzle.blocks.len();
        let shape = shapes[random.below(shapes.len())].clone();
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
        }
    }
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
    let empty = empty_cells(puzzle) as u128;
    let divisors = counts.into_values().chain([empty]).flat_map(|count| 1..=count);
    divisors.zip(1..).fold(1, |orders, (divisor, factor)| orders * factor / divisor)
}

/// The last new corner that the target comes to while the blocks wander at random.
fn reachable_goal(random: &mut Random, puzzle: &Puzzle, tries: usize) -> Cell {
    let mut layout = puzzle.start.clone();
    let mut visited = vec![layout[puzzle.target]];
    for _ in 0..tries {
        slide_any(random, puzzle, &mut layout);
        if !visited.contains(&layout[puzzle.target]) {
            visited.push(layout[puzzle.target]);
        }
    }
    visited[visited.len() - 1]
}

/// Picks a block, and makes one of its moves if it has any.
fn slide_any(random: &mut Random, puzzle: &Puzzle, layout: &mut [Cell]) {
    let block = random.below(layout.len());
    let corners = puzzle.destinations(layout, block);
    if !corners.is_empty() {
        layout[block] = corners[random.below(corners.len())];
    }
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
