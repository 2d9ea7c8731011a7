//! Minifies C, C++ and Java, in which indentation has no meaning.

use super::writer::{Gap, TokenWriter};
use crate::syntax::lexer::{self, Dialect, Kind};

/// Returns `text` unchanged if the compiler might split it into tokens differently.
pub fn minify(text: &str, dialect: Dialect) -> String {
    if has_hidden_delimiters(text, dialect) {
        return text.to_owned();
    }
    let mut writer = TokenWriter::default();
    for token in lexer::tokenize(text, dialect) {
        match token.kind {
            Kind::Comment | Kind::Space => writer.separate(Gap::Space),
            Kind::Newline => writer.separate(Gap::Line),
            // A stray backslash would continue its line if what follows it were removed.
            Kind::Punctuation
                if token.text == "\\" && text[token.start + 1..].starts_with([' ', '/']) =>
            {
                return text.to_owned();
            }
            _ => writer.push(token.text),
        }
    }
    writer.finish()
}

/// Whether a comment or a literal might begin or end at a trigraph, a line continuation or a
/// Unicode escape. The compiler translates those first, and the lexer does not.
fn has_hidden_delimiters(text: &str, dialect: Dialect) -> bool {
    if dialect == Dialect::C {
        return ["??/", "/\\\n/", "/\\\n*", "*\\\n/"]
            .iter()
            .any(|sequence| text.contains(sequence));
    }
    // These are the codes of LF, CR, `"`, `'`, `*`, `/` and `\`.
    let codes = ["000a", "000d", "0022", "0027", "002a", "002f", "005c"];
    let is_delimiter = |rest: &str| {
        let code = rest.trim_start_matches('u').get(..4).unwrap_or_default();
        codes.iter().any(|known| code.eq_ignore_ascii_case(known))
    };
    text.split("\\u").skip(1).any(is_delimiter)
}
