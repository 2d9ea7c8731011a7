//! A program's standard error, divided so that the page can show its end first.

use base::text::counted;

/// At least this many lines are shown from the end.
const LAST_LINES: usize = 10;

/// A line that holds one of these says why a program crashed, and a long trace may follow it.
const CRASH_HEADINGS: [&str; 4] =
    [" panicked at ", "Exception in thread \"", "==ERROR: ", ": runtime error: "];

pub struct Stderr<'a> {
    /// These lines are folded away.
    pub earlier: &'a str,
    pub ending: &'a str,
}

impl<'a> Stderr<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        if text.is_empty() {
            return None;
        }
        let last_lines = text.rmatch_indices('\n').nth(LAST_LINES - 1).map(|(at, _)| at);
        let crash = CRASH_HEADINGS.iter().filter_map(|heading| text.find(heading)).min();
        let cut = match crash {
            Some(crash) => last_lines.min(text[..crash].rfind('\n')),
            None => last_lines,
        };
        Some(match cut {
            Some(at) if at > 0 => Self { earlier: &text[..at], ending: &text[at + 1..] },
            _ => Self { earlier: "", ending: text },
        })
    }

    pub fn earlier_lines(&self) -> String {
        counted(self.earlier.split('\n').count(), "earlier line")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_line_shown(text: &str) -> &str {
        Stderr::new(text).unwrap().ending.lines().next().unwrap()
    }

    #[test]
    fn the_ending_is_the_last_lines_or_starts_at_the_crash() {
        let numbers = Vec::from_iter((1..=30).map(|number| number.to_string())).join("\n");
        assert_eq!(first_line_shown("1\n2"), "1");
        assert_eq!(first_line_shown(&numbers), "21");
        let crash = "Exception in thread \"main\" java.lang.StackOverflowError";
        assert_eq!(first_line_shown(&format!("{crash}\n{numbers}")), crash);
        assert_eq!(first_line_shown(&format!("{numbers}\n{crash}\n{numbers}")), crash);
        assert_eq!(first_line_shown(&format!("{numbers}\n{crash}")), "22");
    }
}
