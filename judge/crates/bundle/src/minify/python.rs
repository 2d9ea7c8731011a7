//! Minifies Python, in which indentation has meaning.

use super::writer::{Gap, TokenWriter};
use crate::syntax::lexer::{self, Dialect, Kind, Token};

/// Indents by one space for each level. Docstrings stay, since a program can read them. If the
/// indentation is in any doubt, `text` is returned unchanged.
pub fn minify(text: &str) -> String {
    let mut writer = TokenWriter::default();
    let mut levels = vec![""];
    let mut brackets = 0_usize;
    // This holds the line's indentation until a statement's first token, and is `None` after it.
    let mut indentation = Some("");
    let mut lines = 0;
    for token in lexer::tokenize(text, Dialect::Python) {
        match token.kind {
            Kind::Comment if lines < 2 && is_shebang_or_encoding(token) => writer.push(token.text),
            Kind::Comment => {}
            Kind::Space if indentation.is_some() => indentation = Some(token.text),
            Kind::Space => writer.separate(Gap::Space),
            Kind::Newline => {
                writer.separate(Gap::Line);
                indentation = if brackets == 0 { Some("") } else { None };
                lines += 1;
            }
            Kind::LineContinuation if indentation.is_some() => return text.to_owned(),
            _ => {
                if let Some(indentation) = indentation.take() {
                    if !enter_level(&mut levels, indentation) {
                        return text.to_owned();
                    }
                    writer.push(&" ".repeat(levels.len() - 1));
                }
                match token.text {
                    "(" | "[" | "{" => brackets += 1,
                    ")" | "]" | "}" => brackets = brackets.saturating_sub(1),
                    _ => {}
                }
                writer.push(token.text);
            }
        }
    }
    writer.finish()
}

fn is_shebang_or_encoding(comment: Token<'_>) -> bool {
    (comment.start == 0 && comment.text.starts_with("#!"))
        || ["coding:", "coding="].iter().any(|marker| comment.text.contains(marker))
}

/// Makes `indentation` the innermost of the open `levels`. Returns false if it neither matches an
/// open level nor extends the innermost one.
fn enter_level<'a>(levels: &mut Vec<&'a str>, indentation: &'a str) -> bool {
    match levels.iter().position(|&level| level == indentation) {
        Some(level) => levels.truncate(level + 1),
        None if indentation.contains('\x0c')
            || !indentation.starts_with(levels[levels.len() - 1]) =>
        {
            return false;
        }
        None => levels.push(indentation),
    }
    true
}
