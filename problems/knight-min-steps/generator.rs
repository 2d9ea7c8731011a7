//! Random queries: up to SIZE of them, on boards up to SIZE + 4 a side, all within the brute's reach.

#[path = "../common/random.rs"]
mod random;

use random::Random;

fn main() {
    let (mut random, size) = random::seed_and_size();
    let queries = random.within(1..=size);
    println!("{queries}");
    for _ in 0..queries {
        // Boards up to 4×4 have answers of their own, so every size includes some.
        let largest = if random.one_in(4) { 4 } else { size + 4 };
        let side = random.within(1..=largest);
        let knight = [(); 2].map(|()| coordinate(&mut random, side));
        let target = if random.one_in(3) {
            knight.map(|at| random.within(at.saturating_sub(2).max(1)..=(at + 2).min(side)))
        } else {
            [(); 2].map(|()| coordinate(&mut random, side))
        };
        println!("{side}\n{} {}\n{} {}", knight[0], knight[1], target[0], target[1]);
    }
}

/// Favours the edges, since only there does the board's size matter.
fn coordinate(random: &mut Random, side: usize) -> usize {
    match random.below(4) {
        0 => 1,
        1 => side,
        _ => random.within(1..=side),
    }
}
