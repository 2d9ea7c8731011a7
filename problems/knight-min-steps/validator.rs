//! Accepts an input of Steps by Knight, or says where it breaks the format.

#[path = "../common/input.rs"]
mod input;
#[allow(dead_code)] // The validator has no use for the values that it reads.
mod queries;

fn main() -> std::process::ExitCode {
    input::validate(queries::read)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_queries(text: &str) -> Result<usize, String> {
        input::from_text(text, queries::read).map(|queries| queries.len())
    }

    #[test]
    fn the_smallest_and_the_largest_board_are_valid() {
        assert_eq!(count_queries("2\n1\n1 1\n1 1\n1000000000\n1 1\n1000000000 1\n"), Ok(2));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, fault) in [
            ("", "the input ends before `T`"),
            ("1000001\n", "line 1: T must be from 0 to 1000000, not `1000001`"),
            ("1\n0\n", "line 2: N must be from 1 to 1000000000, not `0`"),
            ("1\n8\n0 1\n1 1\n", "line 3: kx must be from 1 to 8, not `0`"),
            ("1\n8\n1 1\n1 9\n", "line 4: ty must be from 1 to 8, not `9`"),
            ("2\n8\n1 1\n1 1\n", "the input ends before `N`"),
            ("1\n8\n1 1\n1 1\n8\n", "line 5: text after the end of the input"),
        ] {
            assert_eq!(count_queries(text).unwrap_err(), fault);
        }
    }
}
