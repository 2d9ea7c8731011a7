//! A random puzzle: 3×3 and three blocks at most at size 1, 6×6 and a million patterns at size 100.

#[path = "../common/input.rs"]
mod input;
mod puzzle;
#[path = "../common/random.rs"]
mod random;
mod scatter;

fn main() {
    let (mut random, size) = random::seed_and_size();
    print!("{}", scatter::random_input(&mut random, size));
}
