//! Accepts a board up to 6×6, blocks within 3×3, and a goal at which the target fits on the board.

#[path = "../common/input.rs"]
mod input;
mod puzzle;

use puzzle::Puzzle;
use std::process::ExitCode;

fn main() -> ExitCode {
    input::validate(Puzzle::read)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Puzzle, String> {
        input::from_text(text, Puzzle::read)
    }

    #[test]
    fn a_corner_need_not_be_a_cell_of_its_block() {
        let puzzle = read("2 3\n... x. ell\n. ell ell\nell\n0 0\n").unwrap();
        assert_eq!(puzzle.start, [(0, 1), (0, 1)]);
        assert_eq!(puzzle.blocks[puzzle.target].shape, [(0, 1), (1, 0), (1, 1)]);
    }

    #[test]
    fn each_fault_has_its_own_reason() {
        for (text, reason) in [
            ("7 1\n", "line 1: m must be from 1 to 6, not `7`"),
            ("1 2\nA\n", "line 2: row 0 takes 2 word(s), not 1"),
            ("1 4\nA . . A\nA\n0 0\n", "block `A` is over 3 cells across"),
            ("1 2\nA .\n.\n0 0\n", "line 3: no block is called `.`"),
            ("1 3\nA A .\nA\n0 2\n", "line 4: column must be from 0 to 1, not `2`"),
            ("1 1\nA\nA\n0 0\n0\n", "line 5: text after the end of the input"),
        ] {
            assert_eq!(read(text).unwrap_err(), reason);
        }
    }
}
