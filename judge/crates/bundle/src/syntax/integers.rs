//! Finds the integer type of C and C++ whose width differs from one system to another.

use super::lexer::{Dialect, Kind, Token, tokenize};

/// The first line of `text` with a `long` that is not part of `long long` or `long double`.
pub fn line_with_plain_long(text: &str) -> Option<usize> {
    const TYPE_WORDS: [&str; 6] = ["long", "double", "int", "signed", "unsigned", "const"];
    let mut tokens = tokenize(text, Dialect::C);
    tokens.retain(|token| token.is_code() || token.kind == Kind::Newline);
    let is_type_word = |token: &Token<'_>| TYPE_WORDS.contains(&token.text);
    let mut types = tokens.chunk_by(|a, b| is_type_word(a) && is_type_word(b));
    let plain = types.find(|words| {
        let count = |word| words.iter().filter(|token| token.text == word).count();
        count("long") == 1 && count("double") == 0
    })?;
    Some(text[..plain[0].start].matches('\n').count() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_by_itself_is_found() {
        let wide = "long long a; long unsigned long b; long double c; // long\nputs(\"long\");\n";
        assert_eq!(line_with_plain_long(wide), None);
        assert_eq!(line_with_plain_long(&format!("{wide}unsigned long int d;")), Some(3));
    }
}
