//! Answers a small board by exhaustive search.

mod board;
mod exhaustive;
#[path = "../common/input.rs"]
mod input;

use board::Board;
use exhaustive::{find_tour, MAX_AREA};

fn main() -> Result<(), String> {
    let board = input::from_stdin(Board::read)?;
    if board.area() > MAX_AREA {
        return Err(format!("the brute force takes at most {MAX_AREA} squares"));
    }
    match find_tour(board) {
        Some(((x, y), directions)) => {
            print!("{x} {y}");
            for direction in directions {
                print!(" {direction}");
            }
            println!();
        }
        None => println!("-1"),
    }
    Ok(())
}
