//! Times the Klotski solution and the plain search in one process, from input text to output text.
//! Prints the median seconds of each, for the puzzle on standard input.

#[allow(dead_code)] // Its `main` is not called.
mod klotski_grids;
#[allow(dead_code)]
#[path = "../../solutions/klotski.rs"]
mod solution;

use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::Instant;

const ROUNDS: usize = 21;

type Solver = fn(&[u8], &mut Vec<u8>) -> Result<(), Box<dyn Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let solvers: [Solver; 2] = [
        |input, output| solution::solve(input, output),
        |input, output| klotski_grids::solve(input, output),
    ];
    let mut times = [[0.0; ROUNDS]; 2];
    for round in 0..ROUNDS {
        for (solve, times) in solvers.iter().zip(&mut times) {
            let mut output = Vec::new();
            let start = Instant::now();
            solve(black_box(input.as_bytes()), &mut output)?;
            times[round] = start.elapsed().as_secs_f64();
            black_box(output);
        }
    }
    for mut times in times {
        times.sort_by(f64::total_cmp);
        println!("{}", times[ROUNDS / 2]);
    }
    Ok(())
}
