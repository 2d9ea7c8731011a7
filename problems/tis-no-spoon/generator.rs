//! Prints a puzzle grown from random links: at most 3×3 at size 1, and 30×30 at size 100.
//!
//! A third of the puzzles are dense: every cell is an island, and the links form a tree, or a tree
//! with some cycles and doubles.
//! Half of the small puzzles are spoiled, and many of those have no solution. Large ones always
//! have one, because proving that there is none can take any solver too long.

mod layout;
#[path = "../common/random.rs"]
mod random;

use layout::{Layout, Plan};
use random::Random;

const LARGEST_SPOILED_SIZE: usize = 25;
/// How often a dense puzzle has a cycle, or a double link. The hardest have just a few.
const PER_THOUSAND: [usize; 8] = [0, 0, 0, 2, 10, 30, 100, 300];

fn main() {
    let (mut random, size) = random::seed_and_size();
    let side = 3 + size * 27 / 100;
    let [cycles, doubles] = [(); 2].map(|()| PER_THOUSAND[random.below(PER_THOUSAND.len())]);
    let mut plan = Plan {
        width: random.within(side * 2 / 3..=side),
        height: random.within(side * 2 / 3..=side),
        islands: 4 + size + size.pow(3) / 3300,
        roots: 1,
        crossings: false,
    };
    let mut nudge = false;
    if size <= LARGEST_SPOILED_SIZE {
        match random.below(6) {
            0 => plan.roots = 2,
            1 => plan.crossings = true,
            2 => nudge = true,
            _ => {}
        }
    }
    let mut layout = if random.one_in(3) {
        Layout::dense(&plan, cycles, doubles, &mut random)
    } else {
        Layout::grow(&plan, &mut random)
    };
    if nudge {
        nudge_digits(&mut layout, &mut random);
    }
    print!("{}", layout.input());
}

/// Moves up to two digits by one. Two keep the sum even, so that parity does not give it away.
fn nudge_digits(layout: &mut Layout, random: &mut Random) {
    let mut digits: Vec<_> =
        layout.digits.iter_mut().flatten().filter(|digit| **digit > 0).collect();
    random.shuffle(&mut digits);
    for digit in digits.into_iter().take(random.within(1..=2)) {
        *digit = if random.one_in(2) { *digit + 1 } else { *digit - 1 }.clamp(1, 8);
    }
}
