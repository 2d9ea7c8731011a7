//! Accepts an input of The Hybrid Knight, or says where it breaks the format.

#[path = "../common/input.rs"]
mod input;
#[allow(dead_code)] // The validator has no use for the values that it reads.
mod sets;

fn main() -> std::process::ExitCode {
    input::validate(sets::read)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_sets(text: &str) -> Result<usize, String> {
        input::from_text(text, sets::read).map(|sets| sets.len())
    }

    #[test]
    fn every_ending_is_valid() {
        for ending in ["", "0", "0 0\n", "0 20"] {
            assert_eq!(count_sets(&format!("4 1\n1 16\n{ending}")), Ok(1), "{ending:?}");
        }
    }

    #[test]
    fn there_are_at_most_twenty_sets() {
        assert_eq!(count_sets(&"4 0\n".repeat(20)), Ok(20));
        assert_eq!(count_sets(&"4 0\n".repeat(21)).unwrap_err(), "line 21: more than 20 sets");
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, fault) in [
            ("", "the input is empty"),
            ("4\n", "line 1: a set starts with `N S`"),
            ("3 1\n1 2\n", "line 1: N must be from 4 to 20, not `3`"),
            ("4 1\n1 17\n", "line 2: E must be from 1 to 16, not `17`"),
            ("4 1\n1\u{a0}2\n", "line 2: U+00A0 is not a plain space"),
            ("4 1\n1 2\n\x0b\n", "line 3: U+000B is not a plain space"),
            ("4 2\n1 2\n", "the input ends before `B E`"),
            ("0 0\n4 0\n", "line 2: text after the end of the input"),
        ] {
            assert_eq!(count_sets(text).unwrap_err(), fault);
        }
    }
}
