//! Answers a puzzle of few blocks by exhaustive search.

mod exhaustive;
#[path = "../common/input.rs"]
mod input;
mod puzzle;

fn main() -> Result<(), String> {
    let puzzle = input::from_stdin(puzzle::Puzzle::read)?;
    match exhaustive::shortest_solution(&puzzle) {
        Some(moves) => {
            println!("{}", moves.len());
            for line in moves {
                println!("{line}");
            }
        }
        None => println!("-1"),
    }
    Ok(())
}
