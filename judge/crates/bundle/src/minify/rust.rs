//! Minifies Rust.

use super::writer::{Gap, TokenWriter};
use crate::syntax::rust::{Kind, LexError, Tokens};

/// The text before the byte `start` stays as it is.
pub fn minify(text: &str, start: usize) -> Result<String, LexError> {
    let tokens = Tokens::of(text)?;
    // A macro can match on a doc comment, and a lint can demand one.
    let needs_docs = (0..tokens.len()).any(|at| tokens.at(at) == "missing_docs");
    let is_needed = |&at: &usize| !tokens.is(at, Kind::Doc) || tokens.in_macro(at) || needs_docs;
    let mut writer = TokenWriter::default();
    let mut previous_end = start;
    for at in (0..tokens.len()).filter(|&at| tokens.range(at).start >= start).filter(is_needed) {
        let range = tokens.range(at);
        writer.separate(match &text[previous_end..range.start] {
            "" => Gap::None,
            gap if gap.contains('\n') => Gap::Line,
            _ => Gap::Space,
        });
        writer.push(tokens.at(at));
        previous_end = range.end;
    }
    Ok(text[..start].to_owned() + &writer.finish())
}
