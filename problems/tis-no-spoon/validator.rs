//! Accepts a well-formed grid, whether or not it has a solution.

#[path = "../common/input.rs"]
mod input;
mod puzzle;

fn main() -> std::process::ExitCode {
    input::validate(puzzle::Puzzle::read)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> Option<String> {
        input::from_text(text, puzzle::Puzzle::read).err()
    }

    #[test]
    fn the_smallest_and_the_largest_grids_are_valid() {
        assert_eq!(fault("1\n1\n.\n"), None);
        let row = "8".repeat(100) + "\n";
        assert_eq!(fault(&format!("100\n100\n{}", row.repeat(100))), None);
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (text, expected) in [
            ("0\n1\n", "line 1: width must be from 1 to 100, not `0`"),
            ("1\n101\n", "line 2: height must be from 1 to 100, not `101`"),
            ("2 1\n11\n", "line 1: `width` takes 1 word(s), not 2"),
            ("2\n1\n10\n", "line 3: a cell must be `.` or 1 to 8, not '0'"),
            ("2\n1\n91\n", "line 3: a cell must be `.` or 1 to 8, not '9'"),
            ("2\n1\n1.1\n", "line 3: a row takes 2 cell(s), not 3"),
            ("2\n2\n11\n", "the input ends before a row"),
            ("2\n1\n11\n11\n", "line 4: text after the end of the input"),
        ] {
            assert_eq!(fault(text).as_deref(), Some(expected));
        }
    }
}
