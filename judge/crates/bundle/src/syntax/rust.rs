//! Rust source as a flat list of tokens that know their place in the text.
//!
//! Tokens suit a bundler better than a syntax tree: paths inside macros look like any others, new
//! syntax needs no new parser, and no nesting can exhaust the stack.

use std::fmt::{self, Display};
use std::ops::Range;

use proc_macro2::{TokenStream, TokenTree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Literal,
    /// One character of punctuation, or `::`, `->` or `=>`.
    Mark,
    Open,
    Close,
    Doc,
}

struct Token {
    kind: Kind,
    range: Range<usize>,
    /// The other bracket of its pair, or else itself.
    partner: usize,
    in_macro: bool,
}

pub struct Tokens<'a> {
    pub text: &'a str,
    list: Vec<Token>,
}

/// The text is not made of Rust's tokens.
pub struct Unreadable {
    pub line: usize,
}

impl Unreadable {
    pub const REASON: &'static str = "a bracket, a literal or a comment here is not well formed";
}

impl Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, Self::REASON)
    }
}

/// The length of the `#!` line that `text` opens with, if it does.
pub fn shebang(text: &str) -> usize {
    let is_shebang =
        text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 }
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Result<Self, Unreadable> {
        let mut tokens = Self { text, list: Vec::new() };
        let start = shebang(text);
        let stream = text[start..].parse::<TokenStream>();
        let result = stream
            .map(|stream| tokens.extend(stream, start))
            .map_err(|error| Unreadable { line: error.span().start().line });
        // The lexer keeps a copy of every text until it is told this.
        proc_macro2::extra::invalidate_current_thread_spans();
        result.map(|()| tokens)
    }

    fn extend(&mut self, stream: TokenStream, offset: usize) {
        let mut streams = vec![(stream.into_iter(), None::<(usize, usize)>, false)];
        while let Some((stream, opened, in_macro)) = streams.last_mut() {
            let in_macro = *in_macro;
            let Some(tree) = stream.next() else {
                if let Some((open, end)) = *opened {
                    self.push(Kind::Close, end - 1..end, in_macro);
                    let close = self.len() - 1;
                    (self.list[open].partner, self.list[close].partner) = (close, open);
                }
                streams.pop();
                continue;
            };
            let span = tree.span().byte_range();
            let range = span.start + offset..span.end + offset;
            let (index, text) = (self.len(), &self.text[range.clone()]);
            let touches = self.list.last().map(|last| last.range.end.cmp(&range.start));
            let previous = self.before(index, 1);
            match tree {
                // A doc comment comes as the tokens of an attribute, all with its own span.
                _ if touches.is_some_and(|order| order.is_gt()) => {}
                TokenTree::Punct(mark) if mark.as_char() == '#' && text != "#" => {
                    self.push(Kind::Doc, range, in_macro);
                }
                TokenTree::Punct(_)
                    if touches.is_some_and(|order| order.is_eq())
                        && matches!((previous, text), (":", ":") | ("-" | "=", ">")) =>
                {
                    self.list[index - 1].range.end = range.end;
                }
                TokenTree::Punct(_) => self.push(Kind::Mark, range, in_macro),
                TokenTree::Ident(_) => self.push(Kind::Word, range, in_macro),
                TokenTree::Literal(_) => self.push(Kind::Literal, range, in_macro),
                TokenTree::Group(group) => {
                    let is_macro = self.before(index, 3) == "macro_rules"
                        || (previous == "!" && self.is_name(index.wrapping_sub(2)));
                    self.push(Kind::Open, range.start..range.start + 1, in_macro);
                    let inner = group.stream();
                    // With one owner the stream is taken apart, and not copied.
                    drop(group);
                    streams.push((
                        inner.into_iter(),
                        Some((index, range.end)),
                        in_macro || is_macro,
                    ));
                }
            }
        }
    }

    fn push(&mut self, kind: Kind, range: Range<usize>, in_macro: bool) {
        self.list.push(Token { kind, range, partner: self.len(), in_macro });
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The token's text, which is empty past either end.
    pub fn at(&self, index: usize) -> &'a str {
        self.list.get(index).map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn before(&self, index: usize, steps: usize) -> &'a str {
        self.at(index.wrapping_sub(steps))
    }

    /// A word without its `r#`.
    pub fn name(&self, index: usize) -> &'a str {
        self.at(index).trim_start_matches("r#")
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.list.get(index).is_some_and(|token| token.kind == kind)
    }

    /// Whether it is a word, and none of the keywords that `!` or `::` may follow in a new phrase.
    pub fn is_name(&self, index: usize) -> bool {
        const KEYWORDS: [&str; 19] = [
            "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match",
            "move", "mut", "pub", "return", "unsafe", "use", "where", "while",
        ];
        self.is(index, Kind::Word)
            && !KEYWORDS.contains(&self.at(index))
            && self.before(index, 1) != "'"
    }

    /// Whether the tokens from `index` on are these.
    pub fn reads(&self, index: usize, expected: &[&str]) -> bool {
        expected.iter().enumerate().all(|(step, &text)| self.at(index.wrapping_add(step)) == text)
    }

    /// Whether it lies in a macro's definition or arguments, where it need not mean what it says.
    pub fn in_macro(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|token| token.in_macro)
    }

    /// Whether an outer attribute ends just before it.
    pub fn follows_attribute(&self, index: usize) -> bool {
        self.before(index, 1) == "]" && self.before(self.list[index - 1].partner, 1) == "#"
    }

    /// The token after this one, or after the group that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| token.partner.max(index)) + 1
    }

    /// The tokens from `index` to the end of the enclosing group, with only the first of each group.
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
        let text = Some(self.at(index)).filter(|_| self.is(index, Kind::Literal))?;
        match text.strip_prefix('r') {
            Some(raw) => {
                Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned())
            }
            None => serde_json::from_str(text).ok(),
        }
    }
}
