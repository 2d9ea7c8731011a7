//! Reads a problem's number from the start of a name, as in `uva00100_The_3n+1_problem`.

/// A number after one of these words counts something other than problems.
const OTHER_PREFIXES: [&str; 13] = [
    "v", "vol", "volume", "case", "test", "sample", "group", "subtask", "in", "input", "out",
    "output", "ans",
];

/// A shorter number is as likely to count cases or attempts.
const MIN_DIGITS: usize = 3;

#[derive(Debug)]
pub struct ProblemNumber {
    /// The letters before the number, such as `uva`.
    prefix: String,
    pub value: u64,
    digits: usize,
    task: Task,
}

/// What follows the number, and may tell one task of a contest from another.
#[derive(Debug)]
enum Task {
    None,
    /// As in `1742a` and `abc100_a`.
    Letter(String),
    /// As in `10057_a_mid_summer`, where the letter may be the first word of a title.
    LetterOrTitle(String),
}

impl ProblemNumber {
    /// `stem` is in lower case.
    pub fn of(stem: &str) -> Option<Self> {
        let is_separator = |c: char| !c.is_alphanumeric();
        let (prefix, rest) = split_while(stem, |c| c.is_ascii_alphabetic());
        let (digits, rest) =
            split_while(rest.trim_start_matches(is_separator), |c| c.is_ascii_digit());
        if OTHER_PREFIXES.contains(&prefix) {
            return None;
        }
        let mut words = rest.split(is_separator).filter(|word| !word.is_empty());
        let is_attached = rest.starts_with(char::is_alphanumeric);
        let task = match words.next() {
            Some(word) if matches!(word.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'h', b'1'..=b'9']) => {
                if is_attached || words.next().is_none() {
                    Task::Letter(word.into())
                } else {
                    Task::LetterOrTitle(word.into())
                }
            }
            _ => Task::None,
        };
        Some(Self {
            prefix: prefix.into(),
            value: digits.parse().ok()?,
            digits: digits.len(),
            task,
        })
    }

    /// Whether this is a problem's number on its own evidence.
    pub fn is_long(&self) -> bool {
        self.digits >= MIN_DIGITS
    }

    pub fn is_bare(&self) -> bool {
        self.prefix.is_empty()
    }

    /// Whether a source with this number solves the problem that a case's file names by `other`.
    pub fn solves(&self, other: &Self) -> bool {
        let is_same_task = match (&self.task, &other.task) {
            (Task::None | Task::LetterOrTitle(_), Task::None) => true,
            (Task::Letter(_), Task::None) | (Task::None, _) => false,
            (
                Task::Letter(own) | Task::LetterOrTitle(own),
                Task::Letter(other) | Task::LetterOrTitle(other),
            ) => own == other,
        };
        let is_same_series = if self.is_bare() || other.is_bare() {
            self.is_long() || (self.is_bare() && other.is_long())
        } else {
            self.prefix == other.prefix
        };
        self.value == other.value && is_same_task && is_same_series
    }
}

fn split_while(text: &str, is_wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !is_wanted(c)).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solves(source: &str, case: &str) -> bool {
        let numbers = ProblemNumber::of(source).zip(ProblemNumber::of(case));
        numbers.is_some_and(|(source, case)| source.solves(&case))
    }

    #[test]
    fn a_number_matches_whatever_its_zeros_and_the_title() {
        for (source, case) in [
            ("uva00100_the_3n+1_problem", "00100"),
            ("100", "uva_00100_v2"),
            ("uva10057_a_mid_summer", "10057_2"),
            ("10189minesweeper", "10189"),
            ("1742a_sum", "1742_a_1"),
            ("day7", "day07"),
        ] {
            assert!(solves(source, case), "{source} {case}");
        }
    }

    #[test]
    fn another_task_series_or_kind_of_number_does_not_match() {
        for (source, case) in [
            ("100", "1000"),
            ("abc100_a", "abc100_b"),
            ("abc100_a", "arc100_a"),
            ("1742a", "1742"),
            ("1742_a_sum", "1742b"),
            ("001", "vol001"),
            ("gen2", "002"),
            ("the_3n+1_problem", "001"),
        ] {
            assert!(!solves(source, case), "{source} {case}");
        }
    }
}
