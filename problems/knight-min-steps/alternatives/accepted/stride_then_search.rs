//! Strides towards a distant target in long runs of the same moves, then searches for the rest.

use std::collections::VecDeque;

/// Squares within this distance on both axes are joined by a search.
const NEAR: i32 = 16;

type Square = (i32, i32);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (side, knight, target) = (next(), (next(), next()), (next(), next()));
        println!("{}", fewest_moves(side, knight, target).unwrap_or(-1));
    }
}

fn fewest_moves(side: i32, knight: Square, target: Square) -> Option<i32> {
    let (mut x, mut y) = ((knight.0 - target.0).abs(), (knight.1 - target.1).abs());
    let mut moves = 0;
    while x.max(y) > NEAR {
        let (long, short) = (x.max(y), x.min(y));
        let run = long / NEAR;
        // Zigzag along the axis or along the diagonal, or else go straight.
        let (along, across, cost) = match 2 * short - long {
            steepness if steepness <= -4 * run => (4, 0, 2),
            steepness if steepness >= 3 * run => (3, 3, 2),
            _ => (2, 1, 1),
        };
        (x, y, moves) = (long - along * run, short - across * run, moves + cost * run);
    }
    match moves {
        0 => search(side, knight, target),
        _ => Some(moves + search(2 * NEAR, (3, 3), (3 + x, 3 + y))?),
    }
}

/// Keeps within two squares of the rectangle that the two squares span.
fn search(side: i32, knight: Square, target: Square) -> Option<i32> {
    let corner = (knight.0.min(target.0) - 2, knight.1.min(target.1) - 2);
    let far = ((knight.0.max(target.0) + 2).min(side), (knight.1.max(target.1) + 2).min(side));
    let mut seen = [[false; NEAR as usize + 5]; NEAR as usize + 5];
    let mut queue = VecDeque::from([(knight, 0)]);
    loop {
        let (square, moves) = queue.pop_front()?;
        if square == target {
            return Some(moves);
        }
        for (a, b) in [(1, 2), (2, 1), (-1, 2), (-2, 1)] {
            for (x, y) in [(square.0 + a, square.1 + b), (square.0 - a, square.1 - b)] {
                if x < corner.0.max(1) || y < corner.1.max(1) || x > far.0 || y > far.1 {
                    continue;
                }
                let seen = &mut seen[(x - corner.0) as usize][(y - corner.1) as usize];
                if !std::mem::replace(seen, true) {
                    queue.push_back(((x, y), moves + 1));
                }
            }
        }
    }
}
