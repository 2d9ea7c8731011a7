//! Java's tokens with their brackets paired, including the angle brackets of generics.

use std::ops::Range;

use crate::syntax::lexer::{self, Dialect, Kind};

#[rustfmt::skip]
const PRIMITIVES: [&str; 9] =
    ["boolean", "byte", "char", "double", "float", "int", "long", "short", "void"];
#[rustfmt::skip]
const OTHER_KEYWORDS: [&str; 45] = [
    "abstract", "assert", "break", "case", "catch", "class", "continue", "default", "do", "else",
    "enum", "extends", "false", "final", "finally", "for", "if", "implements", "import",
    "instanceof", "interface", "native", "new", "null", "package", "permits", "private",
    "protected", "public", "return", "sealed", "static", "strictfp", "super", "switch",
    "synchronized", "this", "throw", "throws", "transient", "true", "try", "volatile", "while",
    "yield",
];
/// The most tokens that a list of type arguments is taken to have.
const MAX_TYPE_LENGTH: usize = 200;

struct Token {
    range: Range<usize>,
    is_name: bool,
    /// The index of the other bracket of the pair. Any other token has its own index here.
    partner: usize,
    parent: Option<usize>,
}

/// Tokens are identified by index, and an index out of range is no error, so that callers can look
/// ahead and behind freely.
pub struct Tokens {
    pub text: String,
    list: Vec<Token>,
}

impl Tokens {
    pub fn of(text: &str) -> Self {
        let mut list: Vec<Token> = Vec::new();
        for token in lexer::tokenize(text, Dialect::Java).iter().filter(|token| token.is_code()) {
            if list.last().is_some_and(|last| last.range.end > token.start) {
                continue;
            }
            // The `--` is here so that `i-->0` has no arrow.
            let operators = ["->", "::", "...", "--"];
            let operator = operators.iter().find(|it| text[token.start..].starts_with(**it));
            list.push(Token {
                range: token.start..token.start + operator.unwrap_or(&token.text).len(),
                is_name: token.kind == Kind::Word
                    && !token.text.starts_with(|first: char| first.is_ascii_digit())
                    && !PRIMITIVES.contains(&token.text)
                    && !OTHER_KEYWORDS.contains(&token.text),
                partner: list.len(),
                parent: None,
            });
        }
        let mut tokens = Self { text: text.to_owned(), list };
        tokens.pair_brackets();
        tokens
    }

    fn pair_brackets(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for at in 0..self.len() {
            let innermost = open.last().map_or("", |&bracket| self.at(bracket));
            let pair = (innermost, self.at(at));
            let opens = matches!(pair.1, "(" | "[" | "{")
                || (pair.1 == "<" && (innermost == "<" || self.opens_type_arguments(at)));
            if matches!(pair, ("(", ")") | ("[", "]") | ("{", "}") | ("<", ">"))
                && let Some(bracket) = open.pop()
            {
                self.list[bracket].partner = at;
                self.list[at].partner = bracket;
            }
            self.list[at].parent = open.last().copied();
            if opens {
                self.list[at].partner = self.len();
                open.push(at);
            }
        }
    }

    /// Whether the `<` at `start` is a bracket, and not a comparison.
    fn opens_type_arguments(&self, start: usize) -> bool {
        let mut depth = 0;
        for at in start..start + MAX_TYPE_LENGTH {
            match (self.at(at), self.at(at + 1)) {
                ("<", "<") | ("&", "&") => return false,
                ("<", _) => depth += 1,
                (">", next) if depth == 1 => return !matches!(next, ">" | "="),
                (">", _) => depth -= 1,
                ("[", "]") | ("]" | "." | "," | "?" | "&" | "@" | "extends" | "super", _) => {}
                (word, _) if self.is_name(at) || PRIMITIVES.contains(&word) => {}
                _ => return false,
            }
        }
        false
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The token's text, which is empty past either end.
    pub fn at(&self, index: usize) -> &str {
        self.list.get(index).map_or("", |token| &self.text[token.range.clone()])
    }

    /// The text of the token that is `steps` before `index`.
    pub fn before(&self, index: usize, steps: usize) -> &str {
        self.at(index.wrapping_sub(steps))
    }

    /// Whether the token is an identifier.
    pub fn is_name(&self, index: usize) -> bool {
        self.list.get(index).is_some_and(|token| token.is_name)
    }

    pub fn partner(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| token.partner)
    }

    /// The opening bracket of the innermost pair around the token.
    pub fn parent(&self, index: usize) -> Option<usize> {
        self.list.get(index)?.parent
    }

    /// The token after this one, or after the group that it opens.
    pub fn after(&self, index: usize) -> usize {
        self.partner(index).max(index) + 1
    }

    /// The index of the bracket that closes the group around the token, or else of the text's end.
    pub fn end_of_group(&self, index: usize) -> usize {
        self.parent(index).map_or(self.len(), |parent| self.partner(parent))
    }

    /// The tokens from `index` to the end of its group. A nested group is represented by its
    /// opening bracket.
    pub fn siblings(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = if self.partner(index) < index { index } else { self.end_of_group(index) };
        std::iter::successors(Some(index), |&at| Some(self.after(at)))
            .take_while(move |&at| at < end)
    }

    /// The tokens of a declaration that come before `index`, such as its modifiers, nearest first.
    pub fn leading(&self, index: usize) -> impl Iterator<Item = usize> {
        let previous = |&at: &usize| self.partner(at).min(at).checked_sub(1);
        std::iter::successors(index.checked_sub(1), previous)
            .take_while(|&at| !matches!(self.at(at), ";" | "{" | "}" | "(" | ","))
            .take(MAX_TYPE_LENGTH)
    }

    pub fn has_modifier(&self, index: usize, modifier: &str) -> bool {
        self.leading(index).any(|at| self.at(at) == modifier)
    }

    /// The names of `a.b.c`, which starts at `start`.
    pub fn dotted_name(&self, start: usize) -> Vec<&str> {
        let is_part = |&at: &usize| self.is_name(at) && (at == start || self.before(at, 1) == ".");
        (start..).step_by(2).take_while(is_part).map(|at| self.at(at)).collect()
    }

    /// Whether a type may end just before the token, as one does before a name that is declared.
    pub fn follows_type(&self, index: usize) -> bool {
        let last = index.wrapping_sub(1);
        match self.at(last) {
            "]" => self.before(last, 1) == "[",
            ">" => {
                self.partner(last) < last
                    && !matches!(self.before(self.partner(last), 1), "." | "::")
            }
            "..." => true,
            word => {
                PRIMITIVES.contains(&word) || (self.is_name(last) && self.before(last, 1) != "@")
            }
        }
    }

    /// Whether the token is one of the plain labels after a `case`.
    pub fn is_case_label(&self, index: usize) -> bool {
        let mut earlier = (0..index).rev().step_by(2).take(MAX_TYPE_LENGTH).map(|at| self.at(at));
        matches!(self.at(index + 1), ":" | "," | "->")
            && earlier.find(|&word| word != ",") == Some("case")
    }

    /// How many arguments or parameters are in the parentheses that open at `open`.
    pub fn count_arguments(&self, open: usize) -> usize {
        let commas = self.siblings(open + 1).filter(|&at| self.at(at) == ",").count();
        if self.at(open + 1) == ")" { 0 } else { commas + 1 }
    }

    /// The bytes of a run of tokens that is not empty.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        let end = self.text.len();
        let range = |at: usize| self.list.get(at).map_or(end..end, |token| token.range.clone());
        range(tokens.start).start..range(tokens.end - 1).end
    }
}
