//! Splits Rust into a flat list of tokens, each with its position in the text.
//!
//! Tokens suit a bundler better than a syntax tree: paths inside macros look like any others, new
//! syntax needs no new parser, and no nesting can exhaust the stack.

use std::fmt::{self, Display};
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree, token_stream};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Literal,
    /// One character of punctuation, or `::`, `->` or `=>`.
    Punctuation,
    Open,
    Close,
    Doc,
}

struct Token {
    kind: Kind,
    range: Range<usize>,
    /// The index of the other bracket of the pair. Any other token has its own index here.
    matching_bracket: usize,
    in_macro: bool,
}

/// The tokens of one text. They are identified by index, and an index out of range is no error,
/// so that callers can look ahead and behind freely.
pub struct Tokens<'a> {
    pub text: &'a str,
    list: Vec<Token>,
}

/// A group whose tokens are being read.
struct OpenGroup {
    rest: token_stream::IntoIter,
    /// The index of the opening bracket, and the offset just after the closing one. The outermost
    /// group has no brackets.
    brackets: Option<(usize, usize)>,
    in_macro: bool,
}

/// The error for a text that cannot be split into Rust's tokens.
pub struct LexError {
    pub line: usize,
}

impl LexError {
    pub const REASON: &'static str = "a bracket, a literal or a comment here is not well formed";
}

impl Display for LexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, Self::REASON)
    }
}

/// The length of the `#!` line that `text` opens with, or zero if it has none.
pub fn shebang_length(text: &str) -> usize {
    let is_shebang =
        text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 }
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Result<Self, LexError> {
        let mut tokens = Self { text, list: Vec::new() };
        let start = shebang_length(text);
        let stream = text[start..].parse::<TokenStream>();
        let result = stream
            .map(|stream| tokens.extend(stream, start))
            .map_err(|error| LexError { line: error.span().start().line });
        // Without this call, `proc_macro2` would keep a copy of every text that it has read.
        proc_macro2::extra::invalidate_current_thread_spans();
        result.map(|()| tokens)
    }

    /// Appends the tokens of `stream`, whose spans count from `offset` in the text.
    fn extend(&mut self, stream: TokenStream, offset: usize) {
        let mut groups =
            vec![OpenGroup { rest: stream.into_iter(), brackets: None, in_macro: false }];
        while let Some(group) = groups.last_mut() {
            let in_macro = group.in_macro;
            let Some(tree) = group.rest.next() else {
                if let Some((open, end)) = group.brackets {
                    self.push(Kind::Close, end - 1..end, in_macro);
                    let close = self.len() - 1;
                    self.list[open].matching_bracket = close;
                    self.list[close].matching_bracket = open;
                }
                groups.pop();
                continue;
            };
            let span = tree.span().byte_range();
            let range = span.start + offset..span.end + offset;
            let index = self.len();
            let text = &self.text[range.clone()];
            let previous_end = self.list.last().map(|last| last.range.end);
            let previous = self.before(index, 1);
            match tree {
                // A doc comment comes as the tokens of an attribute, all with its own span.
                _ if previous_end.is_some_and(|end| end > range.start) => {}
                TokenTree::Punct(punctuation) if punctuation.as_char() == '#' && text != "#" => {
                    self.push(Kind::Doc, range, in_macro);
                }
                TokenTree::Punct(_)
                    if previous_end == Some(range.start)
                        && matches!((previous, text), (":", ":") | ("-" | "=", ">")) =>
                {
                    self.list[index - 1].range.end = range.end;
                }
                TokenTree::Punct(_) => self.push(Kind::Punctuation, range, in_macro),
                TokenTree::Ident(_) => self.push(Kind::Word, range, in_macro),
                TokenTree::Literal(_) => self.push(Kind::Literal, range, in_macro),
                TokenTree::Group(group) => {
                    let is_macro = self.before(index, 3) == "macro_rules"
                        || (previous == "!" && self.is_name(index.wrapping_sub(2)));
                    self.push(Kind::Open, range.start..range.start + 1, in_macro);
                    let inner = group.stream();
                    // A stream that has only one owner can be iterated without being copied.
                    drop(group);
                    groups.push(OpenGroup {
                        rest: inner.into_iter(),
                        brackets: Some((index, range.end)),
                        in_macro: in_macro || is_macro,
                    });
                }
            }
        }
    }

    fn push(&mut self, kind: Kind, range: Range<usize>, in_macro: bool) {
        self.list.push(Token { kind, range, matching_bracket: self.len(), in_macro });
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The token's text, which is empty past either end.
    pub fn at(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| &self.text[token.range.clone()])
    }

    /// The text of the token that is `steps` before `index`.
    pub fn before(&self, index: usize, steps: usize) -> &'a str {
        self.at(index.wrapping_sub(steps))
    }

    /// The token's text, without the `r#` of a raw identifier.
    pub fn name(&self, index: usize) -> &'a str {
        self.at(index).trim_start_matches("r#")
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.list.get(index).is_some_and(|token| token.kind == kind)
    }

    /// Whether the token is a word that can name a macro or start a path. That rules out lifetimes,
    /// and the keywords after which `!` or `::` starts something new.
    pub fn is_name(&self, index: usize) -> bool {
        const KEYWORDS: [&str; 19] = [
            "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match",
            "move", "mut", "pub", "return", "unsafe", "use", "where", "while",
        ];
        self.is(index, Kind::Word)
            && !KEYWORDS.contains(&self.at(index))
            && self.before(index, 1) != "'"
    }

    /// Whether the tokens from `index` on start with `expected`.
    pub fn matches_at(&self, index: usize, expected: &[&str]) -> bool {
        expected.iter().enumerate().all(|(step, &text)| self.at(index.wrapping_add(step)) == text)
    }

    /// Whether the token is in a macro's definition or arguments, where it may not be plain code.
    pub fn in_macro(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|token| token.in_macro)
    }

    /// Whether an outer attribute ends just before the token.
    pub fn follows_attribute(&self, index: usize) -> bool {
        self.before(index, 1) == "]" && self.before(self.list[index - 1].matching_bracket, 1) == "#"
    }

    /// The token after this one, or after the group that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| token.matching_bracket.max(index)) + 1
    }

    /// The tokens from `index` to the end of the enclosing group. A nested group is represented by
    /// its opening bracket.
    pub fn siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| Some(self.after(index)))
            .take_while(|&index| index < self.len() && !self.is(index, Kind::Close))
    }

    /// The bytes of one token.
    pub fn range(&self, index: usize) -> Range<usize> {
        let end = self.text.len();
        self.list.get(index).map_or(end..end, |token| token.range.clone())
    }

    /// The bytes of a run of tokens that is not empty.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.range(tokens.start).start..self.range(tokens.end - 1).end
    }

    /// The value of a string literal, if it has no escapes but those that a path might need.
    pub fn string(&self, index: usize) -> Option<String> {
        if !self.is(index, Kind::Literal) {
            return None;
        }
        let text = self.at(index);
        match text.strip_prefix('r') {
            Some(raw) => {
                Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned())
            }
            None => serde_json::from_str(text).ok(),
        }
    }
}
