//! Random sets: size 1 is one set of a few queries, and size 100 is up to 20 sets of up to 100.

#[path = "../common/random.rs"]
mod random;

use random::Random;

fn main() {
    let (mut random, size) = random::seed_and_size();
    for _ in 0..random.within(1..=size.min(20)) {
        let side = random.within(4..=(8 + 2 * size).min(20));
        let queries = random.within(1..=size.max(3));
        println!("{side} {queries}");

        let mut begin = square(&mut random, side);
        for _ in 0..queries {
            println!("{begin} {}", square(&mut random, side));
            // A repeated start tests the solutions that keep their searches.
            if !random.one_in(4) {
                begin = square(&mut random, side);
            }
        }
    }
    println!("0 {}", random.within(0..=20));
}

/// Favours the edges, where moves are cut off and the longest routes end.
fn square(random: &mut Random, side: usize) -> usize {
    let mut line = || match random.below(6) {
        0 => 0,
        1 => side - 1,
        _ => random.below(side),
    };
    line() * side + line() + 1
}
