//! Reads the preprocessor directives of C and C++.

use std::ops::Range;

use super::lexer::{self, Dialect, Kind, Token};

pub struct Directive<'a> {
    /// The tokens after the `#`, without comments and white space. There is at least one.
    pub tokens: Vec<Token<'a>>,
    /// The text of each of those tokens.
    pub words: Vec<&'a str>,
    /// The bytes from the `#` to the end of the last token.
    pub range: Range<usize>,
}

/// Every directive among `tokens`, in order.
pub fn all<'a>(tokens: &[Token<'a>]) -> Vec<Directive<'a>> {
    let directive = |line: &[Token<'a>]| {
        let mut code = line.iter().copied().filter(Token::is_code);
        let hash = code.next().filter(|token| token.text == "#")?;
        let tokens: Vec<_> = code.collect();
        let range = hash.start..tokens.last()?.range().end;
        Some(Directive { words: tokens.iter().map(|token| token.text).collect(), tokens, range })
    };
    tokens.split(|token| token.kind == Kind::Newline).filter_map(directive).collect()
}

/// The macro of a file's include guard: an `#ifndef`, `#define` and `#endif` around all its code.
pub fn include_guard<'a>(directives: &[Directive<'a>], tokens: &[Token<'_>]) -> Option<&'a str> {
    let [open, define, inner @ .., close] = directives else { return None };
    let (["ifndef", guard]
    | ["if", "!", "defined", guard]
    | ["if", "!", "defined", "(", guard, ")"]) = open.words[..]
    else {
        return None;
    };
    if !define.words.starts_with(&["define", guard]) || close.words[0] != "endif" {
        return None;
    }
    let mut depth = 0_usize;
    for directive in inner {
        match directive.words[0] {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth = depth.checked_sub(1)?,
            word if word.starts_with("el") && depth == 0 => return None,
            _ => {}
        }
    }
    let enclosed = open.range.start..close.range.end;
    let mut code = tokens.iter().filter(|token| token.is_code());
    if code.all(|token| enclosed.contains(&token.start)) { Some(guard) } else { None }
}

/// Whether the first thing in `text` is to include `header`. Anything before it, such as a macro
/// or a pragma, could change what the header means.
pub fn opens_with_include(text: &str, header: &str) -> bool {
    let tokens = lexer::tokenize(text, Dialect::C).into_iter().skip_while(|token| !token.is_code());
    let line = tokens.take_while(|token| token.kind != Kind::Newline).filter(|it| it.is_code());
    line.map(|token| token.text).eq(["#", "include", &format!("<{header}>")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_may_precede_a_precompiled_header() {
        assert!(opens_with_include("// a\n/* b */\n# include <x.h> // c\n", "x.h"));
        assert!(!opens_with_include("#define DEBUG\n#include <x.h>\n", "x.h"));
        assert!(!opens_with_include("// #include <x.h>\n", "x.h"));
        assert!(!opens_with_include("// goes on \\\n#include <x.h>\n", "x.h"));
    }
}
