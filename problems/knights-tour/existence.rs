//! Which boards have a tour. The README says why this rule is right.

use crate::board::{Board, Square};

/// The boards that fail for no general reason: short side, long side, and holes after `normalise`.
const EXCEPTIONS: [(usize, usize, &[Square]); 7] = [
    (3, 3, &[(0, 0)]),
    (3, 4, &[(1, 0), (1, 1)]),
    (3, 5, &[(1, 1), (2, 0)]),
    (3, 6, &[(0, 0), (1, 0), (2, 0), (2, 1)]),
    (3, 7, &[(3, 1)]),
    (3, 8, &[(2, 1)]),
    (4, 4, &[(1, 0)]),
];

pub fn has_tour(board: Board) -> bool {
    let Board { height, width, hole: (x, y) } = normalise(board);
    if height <= 2 {
        return board.area() == 2;
    }
    let unbalanced_colours = board.area() % 2 == 1 && (x + y) % 2 == 1;
    let inner_row_of_four = height == 4 && y == 1;
    let exception = EXCEPTIONS
        .iter()
        .any(|&(short, long, holes)| (short, long) == (height, width) && holes.contains(&(x, y)));
    !(unbalanced_colours || inner_row_of_four || exception)
}

/// The image of the board that is no higher than wide, and has its hole nearest the top left.
fn normalise(Board { height, width, hole: (x, y) }: Board) -> Board {
    let (x, y) = (x.min(width - 1 - x), y.min(height - 1 - y));
    if height > width || (height == width && x < y) {
        Board { height: width, width: height, hole: (y, x) }
    } else {
        Board { height, width, hole: (x, y) }
    }
}
