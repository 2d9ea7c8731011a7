//! A random board and hole: at most 25 squares up to size 20, then sides of up to 10 × size,
//! or strips of up to 10 × size² squares in length.

mod board;
mod existence;
#[path = "../common/input.rs"]
mod input;
#[path = "../common/random.rs"]
mod random;

use board::Board;
use random::Random;

const LARGEST_SMALL_SIZE: usize = 20;

fn main() {
    let (mut random, size) = random::seed_and_size();
    let Board { height, width, hole: (x, y) } = loop {
        let board = random_board(&mut random, size);
        // Most small boards have no tour, and a solution can get those right by doing nothing.
        if existence::has_tour(board) || random.one_in(4) {
            break board;
        }
    };
    println!("{height} {width}\n{x} {y}");
}

fn random_board(random: &mut Random, size: usize) -> Board {
    let mut sides = if size <= LARGEST_SMALL_SIZE {
        let max_area = (11 + size).min(25);
        let side = if random.one_in(8) { random.within(1..=2) } else { random.within(3..=5) };
        let longest = max_area / side;
        [side, random.within(longest.min(if side < 3 { 2 } else { 3 })..=longest)]
    } else if random.one_in(3) {
        [random.within(3..=5), random.within(3..=10 * size * size)]
    } else {
        [(); 2].map(|()| random.within(3..=10 * size))
    };
    random.shuffle(&mut sides);
    let [height, width] = sides;
    Board { height, width, hole: (random_line(random, width), random_line(random, height)) }
}

/// Half the time near an edge, where a hole does most harm.
fn random_line(random: &mut Random, lines: usize) -> usize {
    let reach = if random.one_in(2) { lines.min(4) } else { lines };
    let depth = random.below(reach);
    if random.one_in(2) {
        depth
    } else {
        lines - 1 - depth
    }
}
