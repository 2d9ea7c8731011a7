//! Usage: spoon_timer FOLDER PUZZLE...
//!
//! Prints the seconds that the solution takes on each puzzle, from its text to the answer's text,
//! and saves the answers in FOLDER as `0.out`, `1.out` and so on.

#[allow(dead_code)]
#[path = "../../solutions/tis_no_spoon.rs"]
mod solution;

use std::error::Error;
use std::time::Instant;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("usage: spoon_timer FOLDER PUZZLE...")?;
    for (number, puzzle) in env::args().skip(2).enumerate() {
        let (input, mut output) = (fs::read(puzzle)?, Vec::new());
        let start = Instant::now();
        solution::solve(&input[..], &mut output)?;
        println!("{}", start.elapsed().as_secs_f64());
        fs::write(format!("{folder}/{number}.out"), output)?;
    }
    Ok(())
}
