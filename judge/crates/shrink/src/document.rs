//! An input as lines of tokens, and edits to it that leave its spacing alone.

use std::ops::Range;

pub type Span = Range<usize>;

/// Bytes to replace, and what with.
pub type Edit = (Span, Vec<u8>);

pub struct Document<'a> {
    pub text: &'a [u8],
    pub tokens: Vec<Span>,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// With its line feed.
    pub span: Span,
    pub tokens: Range<usize>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let (mut tokens, mut lines, mut at) = (Vec::new(), Vec::new(), 0);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let (start, first) = (at, tokens.len());
            for run in line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
                tokens.extend((!run[0].is_ascii_whitespace()).then_some(at..at + run.len()));
                at += run.len();
            }
            lines.push(Line { span: start..at, tokens: first..tokens.len() });
        }
        Self { text, tokens, lines }
    }

    pub fn word(&self, token: usize) -> &'a [u8] {
        &self.text[self.tokens[token].clone()]
    }

    /// The token's value, if it is an integer as a program would print it.
    pub fn number(&self, token: usize) -> Option<i128> {
        let word = self.word(token);
        let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        // The bound leaves room to negate it.
        str::from_utf8(word).ok().filter(|_| is_plain && word.len() < 38)?.parse().ok()
    }

    /// The token's value, if the input could hold that many of anything.
    pub fn count(&self, token: usize) -> Option<usize> {
        self.number(token)?.try_into().ok().filter(|&count| count <= self.text.len())
    }

    /// How many tokens the line has.
    pub fn width(&self, line: usize) -> usize {
        self.lines[line].tokens.len()
    }

    pub fn set(&self, token: usize, value: i128) -> Edit {
        (self.tokens[token].clone(), value.to_string().into_bytes())
    }

    /// Edits may come in any order. What lies in a span that is removed stays removed.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> Vec<u8> {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|(span, new)| (span.start, !new.is_empty()));
        let (mut text, mut done) = (Vec::with_capacity(self.text.len()), 0);
        for (span, new) in edits {
            if span.start >= done {
                text.extend_from_slice(&self.text[done..span.start]);
                text.extend(new);
            }
            done = done.max(span.end);
        }
        text.extend_from_slice(&self.text[done..]);
        text
    }
}
