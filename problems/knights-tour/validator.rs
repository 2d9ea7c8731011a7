//! Accepts a board of 2 to 25,000,000 squares, and a hole that lies on it.

mod board;
#[path = "../common/input.rs"]
mod input;

use board::Board;
use std::process::ExitCode;

fn main() -> ExitCode {
    input::validate(Board::read)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Board, String> {
        input::from_text(text, Board::read)
    }

    #[test]
    fn the_height_comes_first_but_the_row_second() {
        assert_eq!(read("3 4\n3 2\n"), Ok(Board { height: 3, width: 4, hole: (3, 2) }));
        assert_eq!(read("3 4\n2 3\n").unwrap_err(), "line 2: Y must be from 0 to 2, not `3`");
    }

    #[test]
    fn the_area_is_bounded_on_both_sides() {
        for size in ["1 2", "5000 5000", "25000000 1"] {
            assert!(read(&format!("{size}\n0 0\n")).is_ok(), "{size}");
        }
        for size in ["1 1", "5000 5001", "25000000 25000000"] {
            let fault = read(&format!("{size}\n0 0\n")).unwrap_err();
            assert_eq!(fault, "line 1: the board must have from 2 to 25000000 squares");
        }
    }

    #[test]
    fn missing_and_extra_lines_are_refused() {
        assert_eq!(read("3 4\n").unwrap_err(), "the input ends before `X Y`");
        assert_eq!(read("3 4\n0 0\n0\n").unwrap_err(), "line 3: text after the end of the input");
    }
}
