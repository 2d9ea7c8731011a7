//! What surrounds the tests of an input: a line with their count, or lines that close them.

use std::ops::Range;

use super::rows::is_blank;

/// At most this many lines close an input, as `0 0` does.
const MAX_CLOSING_LINES: usize = 2;

/// One guess at how an input is laid out.
pub struct Frame<'a> {
    /// Every line of the input, each with its line feed.
    pub lines: &'a [&'a [u8]],
    /// The lines that hold the tests.
    pub body: Range<usize>,
    /// The number of tests, if the line before the body states it.
    pub count: Option<usize>,
    closing: Range<usize>,
}

impl<'a> Frame<'a> {
    /// The ways to read `lines`, with the most telling first.
    pub fn guesses(lines: &'a [&'a [u8]]) -> Vec<Self> {
        let filled = Vec::from_iter((0..lines.len()).filter(|&line| !is_blank(lines[line])));
        let Some(&first) = filled.first() else { return Vec::new() };
        let count = str::from_utf8(lines[first]).ok().and_then(|line| line.trim().parse().ok());
        let count = count.filter(|count| (2..lines.len()).contains(count));
        let end = lines.len();
        let mut frames = Vec::new();
        if count.is_some() {
            frames.push(Self { lines, body: first + 1..end, count, closing: end..end });
        }
        // A solution may skip the first line, and then read to the end.
        for start in [0, first + 1] {
            let closings = filled.iter().rev().take(MAX_CLOSING_LINES).copied();
            for close in std::iter::once(end).chain(closings).filter(|&close| close > start) {
                frames.push(Self { lines, body: start..close, count: None, closing: close..end });
            }
        }
        frames
    }

    /// A whole input of these `parts`, which hold `tests` tests. Only a counted frame states that.
    pub fn input(&self, parts: &[Range<usize>], tests: usize) -> Vec<u8> {
        let mut input = match self.count {
            Some(_) => format!("{tests}\n").into_bytes(),
            None => self.lines[..self.body.start].concat(),
        };
        for part in parts.iter().chain([&self.closing]) {
            for line in &self.lines[part.clone()] {
                input.extend_from_slice(line);
            }
        }
        input
    }

    /// Whether `line` has words and numbers in the places where the first test's first line has.
    pub fn looks_like_a_start(&self, line: usize) -> bool {
        let shape = |from: usize| {
            let line = self.lines[from..].iter().find(|line| !is_blank(line))?;
            let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let is_number = |word: &[u8]| word[word.len() - 1].is_ascii_digit();
            Some((is_blank(self.lines[from]), Vec::from_iter(words.map(is_number))))
        };
        shape(line) == shape(self.body.start)
    }
}
