//! Changes to a text, gathered by position and made in one pass.

use std::ops::Range;

#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.0.push((range, text.into()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.replace(at..at, text);
    }

    /// Removes `range` of `text`, and with it the lines that it has to itself.
    pub fn remove(&mut self, text: &str, range: Range<usize>) {
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].trim_start_matches([' ', '\t']);
        let (start, end) = (before.len(), text.len() - after.len());
        if !(before.is_empty() || before.ends_with('\n')) || !after.starts_with('\n') {
            return self.replace(range.start..end, "");
        }
        let follows_gap = before.is_empty() || before.ends_with("\n\n");
        let lines = if follows_gap && after.starts_with("\n\n") { 2 } else { 1 };
        self.replace(start..end + lines, "");
    }

    /// An edit that begins inside an earlier one's range is void.
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), !range.end));
        let (mut result, mut done) = (String::with_capacity(text.len()), 0);
        for (range, new) in self.0 {
            if range.start >= done {
                result.extend([&text[done..range.start], &new]);
                done = range.end;
            }
        }
        result + &text[done..]
    }
}
