//! The input format, for the validator, the checker and the brute force.

#![allow(dead_code)] // Each helper uses its own part.

use crate::input::Input;

pub const MAX_SIDE: usize = 100;

/// A column and a row, from the top left.
pub type Cell = (usize, usize);

pub struct Puzzle {
    pub width: usize,
    pub height: usize,
    /// Each island's digit, and 0 for water.
    pub rows: Vec<Vec<usize>>,
}

impl Puzzle {
    pub fn read(input: &mut Input) -> Result<Self, String> {
        let [width] = input.numbers([("width", 1..=MAX_SIDE)])?;
        let [height] = input.numbers([("height", 1..=MAX_SIDE)])?;
        let rows = (0..height).map(|_| read_row(input, width)).collect::<Result<_, _>>()?;
        Ok(Self { width, height, rows })
    }

    pub fn digit(&self, (x, y): Cell) -> usize {
        self.rows[y][x]
    }

    /// The islands, in reading order.
    pub fn islands(&self) -> impl Iterator<Item = Cell> + '_ {
        let cells = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        cells.filter(|&cell| self.digit(cell) > 0)
    }
}

fn read_row(input: &mut Input, width: usize) -> Result<Vec<usize>, String> {
    let word = input.words(1, "a row")?[0];
    let digit = |cell| match cell {
        '.' => Ok(0),
        '1'..='8' => Ok(cell as usize - '0' as usize),
        _ => Err(input.fault(format!("a cell must be `.` or 1 to 8, not {cell:?}"))),
    };
    let row: Vec<usize> = word.chars().map(digit).collect::<Result<_, _>>()?;
    if row.len() != width {
        return Err(input.fault(format!("a row takes {width} cell(s), not {}", row.len())));
    }
    Ok(row)
}
