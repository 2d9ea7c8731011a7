//! Collects changes to a text by their positions, and applies them in one pass.

use std::cmp::Reverse;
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

    /// Removes `range` of `text`. If nothing else is on its lines, the lines are removed too.
    pub fn remove(&mut self, text: &str, range: Range<usize>) {
        let before = text[..range.start].trim_end_matches([' ', '\t']);
        let after = text[range.end..].trim_start_matches([' ', '\t']);
        let (start, end) = (before.len(), text.len() - after.len());
        let starts_line = before.is_empty() || before.ends_with('\n');
        if !starts_line || !after.starts_with('\n') {
            self.replace(range.start..end, "");
            return;
        }
        // Two blank lines must not end up next to each other.
        let follows_blank_line = before.is_empty() || before.ends_with("\n\n");
        let line_feeds = if follows_blank_line && after.starts_with("\n\n") { 2 } else { 1 };
        self.replace(start..end + line_feeds, "");
    }

    /// Returns the edited text. An edit that begins inside another edit's range is ignored.
    pub fn apply(mut self, text: &str) -> String {
        // At one position, insertions come first, and then the longest replacement.
        self.0.sort_by_key(|(range, _)| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut result = String::with_capacity(text.len());
        let mut consumed = 0;
        for (range, new) in self.0 {
            if range.start >= consumed {
                result.extend([&text[consumed..range.start], &new]);
                consumed = range.end;
            }
        }
        result + &text[consumed..]
    }
}
