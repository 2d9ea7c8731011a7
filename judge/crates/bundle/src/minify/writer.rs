//! Writes tokens with at most one character of white space between them.

/// The white space between two tokens. It shrinks to one character but never to none, so that two
/// tokens cannot merge into one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Space,
    Line,
}

#[derive(Default)]
pub struct TokenWriter {
    text: String,
    /// The widest gap since the last token.
    gap: Gap,
}

impl TokenWriter {
    /// Asks for at least `gap` before the next token.
    pub fn separate(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    pub fn push(&mut self, token: &str) {
        match std::mem::take(&mut self.gap) {
            _ if self.text.is_empty() => {}
            Gap::None => {}
            Gap::Space => self.text.push(' '),
            Gap::Line => self.text.push('\n'),
        }
        self.text.push_str(token);
    }

    /// Returns the text, which ends with a line feed unless it is empty.
    pub fn finish(mut self) -> String {
        self.separate(Gap::Line);
        self.push("");
        self.text
    }
}
