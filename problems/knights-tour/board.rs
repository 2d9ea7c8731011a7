//! The input, as the validator, the checker and the brute force read it.

#![allow(dead_code)] // Each helper uses its own part.

use crate::input::Input;

const MAX_SQUARES: usize = 25_000_000;

/// The (dx, dy) of each direction.
pub const JUMPS: [(isize, isize); 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// A column and a row.
pub type Square = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub height: usize,
    pub width: usize,
    pub hole: Square,
}

impl Board {
    pub fn read(input: &mut Input) -> Result<Self, String> {
        let [height, width] = input.numbers([("M", 1..=MAX_SQUARES), ("N", 1..=MAX_SQUARES)])?;
        if !(2..=MAX_SQUARES).contains(&height.saturating_mul(width)) {
            return Err(input.fault(format!("the board must have from 2 to {MAX_SQUARES} squares")));
        }
        let [x, y] = input.numbers([("X", 0..=width - 1), ("Y", 0..=height - 1)])?;
        Ok(Self { height, width, hole: (x, y) })
    }

    /// The number of squares, the hole included.
    pub fn area(&self) -> usize {
        self.height * self.width
    }

    /// The square's place in reading order.
    pub fn index(&self, (x, y): Square) -> usize {
        y * self.width + x
    }

    /// Where a knight lands, unless that is off the board.
    pub fn jump(&self, (x, y): Square, direction: usize) -> Option<Square> {
        let (dx, dy) = JUMPS[direction];
        let (x, y) = (x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
        (x < self.width && y < self.height).then_some((x, y))
    }
}
