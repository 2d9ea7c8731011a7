//! A board, or a window on it, laid out on a picture with numbered columns and rows.

#![allow(dead_code)] // Each picture uses its own part.

use crate::svg::{Point, Svg, MARGIN, WIDTH};
use std::ops::Range;

/// A column and a row.
type Cell = (usize, usize);

const LARGEST_CELL: i32 = 56;

pub struct Grid {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// The side of a cell, which is even so that its centre is a whole point.
    pub side: i32,
    pub corner: Point,
}

impl Grid {
    pub fn whole(svg: &mut Svg, size: Cell) -> Self {
        Self::window(svg, size, (0, 0), size)
    }

    /// Makes room for at most `limit` columns and rows round `focus`, on a board of `size`.
    pub fn window(svg: &mut Svg, size: Cell, focus: Cell, limit: Cell) -> Self {
        let (columns, rows) = (around(focus.0, limit.0, size.0), around(focus.1, limit.1, size.1));
        let ruler = 7 * digits(rows.end - 1) + 8;
        let longest = limit.0.max(limit.1) as i32;
        let side = ((WIDTH - ruler) / longest).min(LARGEST_CELL) / 2 * 2;
        let left = MARGIN + ruler.max((WIDTH - side * columns.len() as i32) / 2);
        let top = svg.reserve(side * rows.len() as i32 + 28) + 24;
        let grid = Self { columns, rows, side, corner: (left, top) };
        grid.draw_rulers(svg);
        grid
    }

    fn draw_rulers(&self, svg: &mut Svg) {
        let every =
            |room| [1, 2, 5].into_iter().find(|step| step * self.side >= room).unwrap_or(10);
        let step = every(7 * digits(self.columns.end - 1) + 6) as usize;
        for column in self.columns.clone().filter(|column| column % step == 0) {
            let x = self.centre((column, 0)).0;
            svg.text((x, self.corner.1 - 11), 10, "centred quiet", column);
        }
        for row in self.rows.clone().filter(|row| row % every(18) as usize == 0) {
            let x = self.corner.0 - 6 - 7 * digits(row);
            svg.text((x, self.centre((0, row)).1), 10, "quiet", row);
        }
    }

    pub fn size(&self) -> Point {
        (self.side * self.columns.len() as i32, self.side * self.rows.len() as i32)
    }

    pub fn contains(&self, (column, row): Cell) -> bool {
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (column, row)))
    }

    /// The top left of a cell, which may lie outside the window.
    pub fn corner_of(&self, (column, row): Cell) -> Point {
        let x = self.corner.0 + (column as i32 - self.columns.start as i32) * self.side;
        (x, self.corner.1 + (row as i32 - self.rows.start as i32) * self.side)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let (x, y) = self.corner_of(cell);
        (x + self.side / 2, y + self.side / 2)
    }
}

fn around(focus: usize, limit: usize, size: usize) -> Range<usize> {
    let length = limit.min(size);
    let start = focus.saturating_sub(length / 2).min(size - length);
    start..start + length
}

fn digits(number: usize) -> i32 {
    number.to_string().len() as i32
}
