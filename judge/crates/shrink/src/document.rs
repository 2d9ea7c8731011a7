//! An input as lines of tokens, and edits to it that leave its spacing alone.

use std::ops::Range;

/// A range of bytes in the input.
pub type Span = Range<usize>;

/// A span, and the bytes that replace it.
pub type Edit = (Span, Vec<u8>);

/// Tokens and lines are identified by their indices in these lists.
pub struct Document<'a> {
    pub text: &'a [u8],
    pub tokens: Vec<Span>,
    pub lines: Vec<Line>,
}

pub struct Line {
    /// The line's bytes, including its line feed.
    pub span: Span,
    /// The indices of the line's tokens.
    pub tokens: Range<usize>,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let mut tokens = Vec::new();
        let mut lines = Vec::new();
        let mut at = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            let start = at;
            let first_token = tokens.len();
            for run in line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
                if !run[0].is_ascii_whitespace() {
                    tokens.push(at..at + run.len());
                }
                at += run.len();
            }
            lines.push(Line { span: start..at, tokens: first_token..tokens.len() });
        }
        Self { text, tokens, lines }
    }

    pub fn word(&self, token: usize) -> &'a [u8] {
        &self.text[self.tokens[token].clone()]
    }

    /// The token's value, if it is an integer as a program would print it.
    pub fn number(&self, token: usize) -> Option<i128> {
        let word = self.word(token);
        let is_canonical = matches!(word, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        // The limit on the length ensures that negating the number cannot overflow.
        if !is_canonical || word.len() >= 38 {
            return None;
        }
        str::from_utf8(word).ok()?.parse().ok()
    }

    /// The token's value, if it could be a count: the input cannot have more items than bytes.
    pub fn count(&self, token: usize) -> Option<usize> {
        self.number(token)?.try_into().ok().filter(|&count| count <= self.text.len())
    }

    /// How many tokens the line has.
    pub fn width(&self, line: usize) -> usize {
        self.lines[line].tokens.len()
    }

    /// The tokens of the first line. An empty input has none.
    pub fn first_line_tokens(&self) -> Range<usize> {
        self.lines.first().map_or(0..0, |line| line.tokens.clone())
    }

    /// The bytes of one or more lines.
    pub fn span_of_lines(&self, lines: Range<usize>) -> Span {
        self.lines[lines.start].span.start..self.lines[lines.end - 1].span.end
    }

    /// The bytes of `tokens`, and the space up to the next token, which must exist.
    pub fn span_with_space_after(&self, tokens: Range<usize>) -> Span {
        self.tokens[tokens.start].start..self.tokens[tokens.end].start
    }

    /// The bytes of `tokens`, and the space after the previous token if that is on the same line.
    pub fn span_with_space_before(&self, tokens: Range<usize>) -> Span {
        let (start, end) = (self.tokens[tokens.start].start, self.tokens[tokens.end - 1].end);
        match self.tokens[..tokens.start].last() {
            Some(previous) if !self.text[previous.end..start].contains(&b'\n') => previous.end..end,
            _ => start..end,
        }
    }

    /// The edit that replaces `token` with `value`.
    pub fn set(&self, token: usize, value: i128) -> Edit {
        (self.tokens[token].clone(), value.to_string().into_bytes())
    }

    /// Applies `edits`, which may come in any order. An edit within a deleted span has no effect.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> Vec<u8> {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|(span, new)| (span.start, !new.is_empty()));
        let mut text = Vec::with_capacity(self.text.len());
        let mut consumed = 0;
        for (span, new) in edits {
            if span.start >= consumed {
                text.extend_from_slice(&self.text[consumed..span.start]);
                text.extend(new);
            }
            consumed = consumed.max(span.end);
        }
        text.extend_from_slice(&self.text[consumed..]);
        text
    }
}
