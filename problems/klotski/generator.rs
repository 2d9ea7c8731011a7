//! A random puzzle: 3×3 and three blocks at most at size 1, 6×6 and 729,000 patterns at size 90.
//! A larger size gives a solvable 6×6 tray with 6 to 18 empty cells, and any number of patterns.

#[path = "../common/input.rs"]
mod input;
mod puzzle;
#[path = "../common/random.rs"]
mod random;
mod scatter;

fn main() {
    let (mut random, size) = random::seed_and_size();
    let input = match size {
        91.. => scatter::roomy_input(&mut random),
        _ => scatter::random_input(&mut random, size),
    };
    print!("{input}");
}
