//! Drops comments and indentation from C, C++, Java and Python.

use crate::syntax::pieces::{self, Dialect, Kind, Piece};

/// What stood between two tokens. It shrinks to one character and never to none, so nothing fuses.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Space,
    Line,
}

#[derive(Default)]
pub struct Squeezed {
    text: String,
    gap: Gap,
}

impl Squeezed {
    pub fn skip(&mut self, gap: Gap) {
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

    pub fn finish(mut self) -> String {
        self.skip(Gap::Line);
        self.push("");
        self.text
    }
}

/// For the languages in which indentation means nothing.
pub fn braced(text: &str, dialect: Dialect) -> String {
    if hides_delimiters(text, dialect) {
        return text.to_owned();
    }
    let mut squeezed = Squeezed::default();
    for piece in pieces::cut(text, dialect) {
        match piece.kind {
            Kind::Comment | Kind::Space => squeezed.skip(Gap::Space),
            Kind::Newline => squeezed.skip(Gap::Line),
            // A stray backslash must not come to end its line.
            Kind::Mark if piece.text == "\\" && text[piece.start + 1..].starts_with([' ', '/']) => {
                return text.to_owned();
            }
            _ => squeezed.push(piece.text),
        }
    }
    squeezed.finish()
}

/// Whether a comment or a literal might begin or end at something that only the compiler would see.
fn hides_delimiters(text: &str, dialect: Dialect) -> bool {
    if dialect == Dialect::C {
        return ["??/", "/\\\n/", "/\\\n*", "*\\\n/"].iter().any(|sign| text.contains(sign));
    }
    // Java undoes `\u0022` before it looks for anything else.
    let codes = ["000a", "000d", "0022", "0027", "002a", "002f", "005c"];
    let is_delimiter = |rest: &str| {
        let code = rest.trim_start_matches('u').get(..4).unwrap_or_default();
        codes.iter().any(|known| code.eq_ignore_ascii_case(known))
    };
    text.split("\\u").skip(1).any(is_delimiter)
}

/// For Python: one space for each level. Docstrings stay, since a program can read them.
pub fn indented(text: &str) -> String {
    let mut squeezed = Squeezed::default();
    let mut levels = vec![""];
    let mut brackets = 0_usize;
    // The indentation so far, until a statement's first token.
    let mut indentation = Some("");
    let mut lines = 0;
    for piece in pieces::cut(text, Dialect::Python) {
        match piece.kind {
            Kind::Comment if lines < 2 && is_for_the_interpreter(piece) => {
                squeezed.push(piece.text)
            }
            Kind::Comment => {}
            Kind::Space if indentation.is_some() => indentation = Some(piece.text),
            Kind::Space => squeezed.skip(Gap::Space),
            Kind::Newline => {
                squeezed.skip(Gap::Line);
                indentation = (brackets == 0).then_some("");
                lines += 1;
            }
            Kind::Splice if indentation.is_some() => return text.to_owned(),
            _ => {
                if let Some(own) = indentation.take() {
                    if !enter_level(&mut levels, own) {
                        return text.to_owned();
                    }
                    squeezed.push(&" ".repeat(levels.len() - 1));
                }
                match piece.text {
                    "(" | "[" | "{" => brackets += 1,
                    ")" | "]" | "}" => brackets = brackets.saturating_sub(1),
                    _ => {}
                }
                squeezed.push(piece.text);
            }
        }
    }
    squeezed.finish()
}

fn is_for_the_interpreter(comment: Piece<'_>) -> bool {
    (comment.start == 0 && comment.text.starts_with("#!"))
        || ["coding:", "coding="].iter().any(|sign| comment.text.contains(sign))
}

/// False if `own` neither is an open level nor extends the innermost, which is Python's to judge.
fn enter_level<'a>(levels: &mut Vec<&'a str>, own: &'a str) -> bool {
    match levels.iter().position(|&level| level == own) {
        Some(level) => levels.truncate(level + 1),
        None if own.contains('\x0c') || !own.starts_with(levels[levels.len() - 1]) => return false,
        None => levels.push(own),
    }
    true
}
