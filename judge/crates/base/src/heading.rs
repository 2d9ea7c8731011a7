//! Recognises the numbered headings of an output, such as `Case #51:`.

use std::collections::BTreeMap;

/// This many labels are followed at once, which keeps memory bounded.
const MAX_LABELS: usize = 16;

/// A line, cut at its first number.
pub struct Numbered<'a> {
    /// What precedes the number, without the spaces that pad it.
    pub label: &'a [u8],
    pub number: u64,
    pub rest: &'a [u8],
}

impl<'a> Numbered<'a> {
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (label, tail) = line.split_at(line.iter().position(u8::is_ascii_digit)?);
        let (digits, rest) = tail.split_at(tail.iter().take_while(|b| b.is_ascii_digit()).count());
        let number = str::from_utf8(digits).ok()?.parse().ok()?;
        Some(Self { label: label.trim_ascii(), number, rest })
    }
}

/// The latest line of a label that has been numbered 1, 2, 3 and so on without a break.
pub struct Heading {
    pub label: Vec<u8>,
    pub number: u64,
    /// The line's number in its text, from 1.
    pub line: u64,
    pub text: Vec<u8>,
}

/// Follows the headings of a text, line by line.
#[derive(Default)]
pub struct Headings {
    /// A label whose numbering broke has no heading.
    labels: BTreeMap<Vec<u8>, Option<Heading>>,
    lines: u64,
}

impl Headings {
    pub fn push(&mut self, line: &[u8]) {
        self.lines += 1;
        let Some(Numbered { label, number, .. }) = Numbered::parse(line) else { return };
        let heading =
            || Heading { label: label.to_vec(), number, line: self.lines, text: line.to_vec() };
        if let Some(latest) = self.labels.get_mut(label) {
            let follows = latest.as_ref().is_some_and(|latest| latest.number + 1 == number);
            *latest = follows.then(heading);
        } else if number == 1 && self.labels.len() < MAX_LABELS {
            self.labels.insert(label.to_vec(), Some(heading()));
        }
    }

    /// Passes over lines that are known not to be headings.
    pub fn skip(&mut self, lines: u64) {
        self.lines += lines;
    }

    /// How many lines have been pushed or skipped.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The latest heading of each label.
    pub fn latest(self) -> impl Iterator<Item = Heading> {
        self.labels.into_values().flatten()
    }
}
