//! Dynamic programming on the offset between the two squares.
//!
//! On an endless board only the offset matters, and beyond the few smallest offsets one of the two
//! moves that head for the target is best. The edges matter only at a corner, or on a tiny board.
//! The table has an entry for each smaller offset, so distant squares of a huge board are too much.

type Square = (usize, usize);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (side, knight, target) = (next(), (next(), next()), (next(), next()));
        println!("{}", fewest_moves(side, knight, target));
    }
}

fn fewest_moves(side: usize, knight: Square, target: Square) -> i32 {
    let (dx, dy) = (knight.0.abs_diff(target.0), knight.1.abs_diff(target.1));
    let is_corner = |(x, y): Square| (x == 1 || x == side) && (y == 1 || y == side);
    let at_corner = is_corner(knight) || is_corner(target);
    match (side, dx.max(dy), dx.min(dy)) {
        (_, 0, 0) => 0,
        (..=2, ..) => -1,
        (3, ..) => round_the_ring(knight, target).unwrap_or(-1),
        (4, 3, 0) if at_corner => 5,
        (_, 1, 1) if at_corner => 4,
        (_, long, short) => on_endless_board(long, short),
    }
}

/// On a 3×3 board the moves join the outer squares in one ring, and leave out the centre.
fn round_the_ring(knight: Square, target: Square) -> Option<i32> {
    const RING: [Square; 8] = [(1, 1), (2, 3), (3, 1), (1, 2), (3, 3), (2, 1), (1, 3), (3, 2)];
    let place = |square| RING.iter().position(|&other| other == square);
    let apart = place(knight)?.abs_diff(place(target)?);
    Some(apart.min(RING.len() - apart) as i32)
}

fn on_endless_board(long: usize, short: usize) -> i32 {
    // A move from an offset of (x, 0) leads to (x - 1, 2), so there are at least three columns.
    let columns = short.max(2) + 1;
    let cell = |x: usize, y: usize| x.max(y) * columns + x.min(y);
    let mut table = vec![0; (long + 1) * columns];
    for x in 1..=long {
        for y in 0..columns.min(x + 1) {
            table[cell(x, y)] = match (x, y) {
                (1, 0) => 3,
                (1, 1) | (2, 0) => 2,
                _ => 1 + table[cell(x - 2, y.abs_diff(1))].min(table[cell(x - 1, y.abs_diff(2))]),
            };
        }
    }
    table[cell(long, short)]
}
