//! The input and the rule for a move, in plain coordinates, for all of this problem's helpers.

#![allow(dead_code)] // Each helper uses its own part.

use crate::input::Input;

pub const MAX_SIDE: usize = 6;
const MAX_BLOCK_SIDE: usize = 3;

/// A row and a column.
pub type Cell = (usize, usize);

#[derive(Debug)]
pub struct Puzzle {
    pub rows: usize,
    pub columns: usize,
    pub blocks: Vec<Block>,
    /// A layout: for each block its corner, the top left of its bounding box.
    pub start: Vec<Cell>,
    pub target: usize,
    pub goal: Cell,
}

#[derive(Debug)]
pub struct Block {
    pub name: String,
    /// Its cells, as offsets from its corner.
    pub shape: Vec<Cell>,
}

impl Block {
    pub fn cells(&self, (top, left): Cell) -> impl Iterator<Item = Cell> + '_ {
        self.shape.iter().map(move |(row, column)| (top + row, left + column))
    }

    /// The height and the width of its bounding box.
    pub fn size(&self) -> (usize, usize) {
        self.shape
            .iter()
            .fold((0, 0), |size, cell| (size.0.max(cell.0 + 1), size.1.max(cell.1 + 1)))
    }
}

impl Puzzle {
    pub fn read(input: &mut Input) -> Result<Self, String> {
        let [rows, columns] = input.numbers([("m", 1..=MAX_SIDE), ("n", 1..=MAX_SIDE)])?;
        let (blocks, start) = read_blocks(input, rows, columns)?;
        let name = input.words(1, "the target")?[0];
        let target = blocks.iter().position(|block| block.name == name);
        let target =
            target.ok_or_else(|| input.fault(format!("no block is called `{name:.30}`")))?;
        let (height, width) = blocks[target].size();
        let [row, column] =
            input.numbers([("row", 0..=rows - height), ("column", 0..=columns - width)])?;
        Ok(Self { rows, columns, blocks, start, target, goal: (row, column) })
    }

    pub fn is_solved(&self, layout: &[Cell]) -> bool {
        layout[self.target] == self.goal
    }

    pub fn is_inside(&self, block: usize, (top, left): Cell) -> bool {
        let (height, width) = self.blocks[block].size();
        top + height <= self.rows && left + width <= self.columns
    }

    /// Another block that `block` would overlap, if its corner were `corner`.
    pub fn obstacle(&self, layout: &[Cell], block: usize, corner: Cell) -> Option<usize> {
        (0..layout.len()).filter(|&other| other != block).find(|&other| {
            let mut theirs = self.blocks[other].cells(layout[other]);
            theirs.any(|cell| self.blocks[block].cells(corner).any(|own| own == cell))
        })
    }

    /// The other corners that `block` can reach in one move.
    pub fn destinations(&self, layout: &[Cell], block: usize) -> Vec<Cell> {
        let mut reached = vec![layout[block]];
        let mut done = 0;
        while let Some(&(row, column)) = reached.get(done) {
            done += 1;
            // At an edge, a step up or left stays on a corner that is already reached.
            let (up, left) = (row.saturating_sub(1), column.saturating_sub(1));
            for next in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
                if !reached.contains(&next)
                    && self.is_inside(block, next)
                    && self.obstacle(layout, block, next).is_none()
                {
                    reached.push(next);
                }
            }
        }
        reached.split_off(1)
    }
}

/// A cell as the output writes it.
pub fn show((row, column): Cell) -> String {
    format!("({row},{column})")
}

/// The blocks and their corners.
fn read_blocks(
    input: &mut Input,
    rows: usize,
    columns: usize,
) -> Result<(Vec<Block>, Vec<Cell>), String> {
    let mut named: Vec<(&str, Vec<Cell>)> = Vec::new();
    for row in 0..rows {
        for (column, word) in input.words(columns, &format!("row {row}"))?.into_iter().enumerate() {
            match named.iter_mut().find(|(name, _)| *name == word) {
                Some((_, cells)) => cells.push((row, column)),
                None if word.chars().all(|letter| letter == '.') => {}
                None => named.push((word, vec![(row, column)])),
            }
        }
    }
    let (mut blocks, mut corners) = (Vec::new(), Vec::new());
    for (name, cells) in named {
        let (top, left) = cells.iter().fold(cells[0], |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let shape = cells.iter().map(|(row, column)| (row - top, column - left)).collect();
        let block = Block { name: name.into(), shape };
        let (height, width) = block.size();
        if height.max(width) > MAX_BLOCK_SIDE {
            return Err(format!("block `{name:.30}` is over {MAX_BLOCK_SIDE} cells across"));
        }
        blocks.push(block);
        corners.push((top, left));
    }
    Ok((blocks, corners))
}
