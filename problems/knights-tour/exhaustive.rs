//! Tries every path from every square, with no heuristic and no rule about which tours exist.

use crate::board::{Board, Square};
use std::collections::HashSet;

/// The visited squares are the bits of one word.
pub const MAX_AREA: usize = 64;

/// The start and the directions of a tour. Quick up to about 25 squares.
pub fn find_tour(board: Board) -> Option<(Square, Vec<usize>)> {
    let mut seen = HashSet::new();
    let hole = 1 << board.index(board.hole);
    (0..board.height)
        .flat_map(|y| (0..board.width).map(move |x| (x, y)))
        .find_map(|start| Some((start, finish(board, start, hole, &mut seen)?)))
}

/// The directions that cover the rest of the board, once the knight has landed on `square`.
fn finish(
    board: Board,
    square: Square,
    closed: u64,
    seen: &mut HashSet<(Square, u64)>,
) -> Option<Vec<usize>> {
    let bit = 1 << board.index(square);
    // The first success ends the search, so a position that was seen before has failed.
    if closed & bit != 0 || !seen.insert((square, closed)) {
        return None;
    }
    if (closed | bit).count_ones() as usize == board.area() {
        return Some(Vec::new());
    }
    (0..8).find_map(|direction| {
        let mut rest = finish(board, board.jump(square, direction)?, closed | bit, seen)?;
        rest.insert(0, direction);
        Some(rest)
    })
}
