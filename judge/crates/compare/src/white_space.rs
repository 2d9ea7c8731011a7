//! Defines which bytes separate tokens, and which differences between them each mode allows.

use model::{Comparison, Mode};

/// Whether `byte` is white space to C's `isspace`. Rust's own test leaves out the vertical tab.
#[inline(always)]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Where in a text the bytes that both sides share have come to.
#[derive(Clone, Copy)]
pub struct Position {
    /// Nothing but white space has come so far.
    pub is_before_first_token: bool,
    /// Nothing but white space has come on this line.
    pub is_in_indentation: bool,
    pub follows_line_break: bool,
}

impl Position {
    #[inline]
    pub fn advance(&mut self, bytes: &[u8]) {
        let last_token_end = bytes.iter().rposition(|&byte| !is_space(byte));
        let gap = &bytes[last_token_end.map_or(0, |end| end + 1)..];
        if last_token_end.is_some() {
            self.is_before_first_token = false;
            self.is_in_indentation = false;
        }
        self.is_in_indentation |= gap.contains(&b'\n');
        self.follows_line_break = gap.last() == Some(&b'\n');
    }
}

/// The rest of a run of white space on one side, from where the two sides differ.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub length: u64,
    pub line_breaks: u64,
}

impl Gap {
    fn is_one_line_break(self) -> bool {
        self.length == 1 && self.line_breaks == 1
    }
}

/// Whether the output's gap and the answer's may differ as they do, before a token.
pub fn allows_between_tokens(mode: Mode, at: Position, [output, answer]: [Gap; 2]) -> bool {
    match mode {
        Mode::Exact | Mode::Lines => false,
        Mode::Trimmed => {
            let touches_line_end = at.is_in_indentation || output.line_breaks > 0;
            at.is_before_first_token
                || (output.line_breaks == answer.line_breaks && touches_line_end)
        }
        Mode::Tokens => true,
    }
}

/// Whether the output's gap and the answer's may differ as they do, at the end of both texts.
pub fn allows_at_end(comparison: Comparison, at: Position, [output, answer]: [Gap; 2]) -> bool {
    let lacks_newline = output.length == 0 && answer.is_one_line_break();
    // A site's answer usually has no final newline, and gains one here when it is normalised. So a
    // second newline in the output would be two more than the site's answer has.
    let adds_newline = answer.length == 0 && output.is_one_line_break() && !at.follows_line_break;
    comparison.mode != Mode::Exact
        || (comparison.optional_final_newline && (lacks_newline || adds_newline))
}
