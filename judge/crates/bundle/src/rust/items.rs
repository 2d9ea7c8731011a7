//! Finds where an item begins and ends, and what its attributes say.

use std::ops::Range;

use crate::syntax::rust::{Kind, Tokens};

/// An item, by the indices of its tokens.
#[derive(Clone)]
pub struct Item {
    /// All of the item's tokens, including its attributes and doc comments.
    pub whole: Range<usize>,
    /// The first word of each attribute.
    pub attributes: Vec<usize>,
    /// Whether the item has any kind of `pub`.
    pub is_public: bool,
    /// Whether the item has `pub(...)`, so that no other crate can see it.
    pub is_restricted: bool,
    /// The item's keyword, such as `fn`, `mod` or `macro_rules`. For `extern crate` it is `crate`.
    pub keyword: usize,
}

/// What can end an item of some kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Semicolon,
    SemicolonOrBody,
}

impl Item {
    /// The item that begins at `start`, if one does.
    pub fn at(tokens: &Tokens<'_>, start: usize) -> Option<Self> {
        let follows_outer_doc = is_outer_doc(tokens, start.wrapping_sub(1));
        let may_begin = matches!(tokens.before(start, 1), "" | ";" | "{" | "}" | "]" | "(")
            || (tokens.is(start - 1, Kind::Doc) && !follows_outer_doc);
        if !may_begin || tokens.follows_attribute(start) {
            return None;
        }
        let (attributes, mut at) = outer_attributes(tokens, start);
        let is_public = tokens.at(at) == "pub";
        let is_restricted = tokens.matches_at(at, &["pub", "("]);
        if is_public {
            at = if is_restricted { tokens.after(at + 1) } else { at + 1 };
        }
        while is_qualifier(tokens, at) {
            at += 1;
        }
        let is_named = tokens.is(at + 1, Kind::Word);
        let ending = match tokens.at(at) {
            "use" if tokens.at(at + 1) != "<" => Ending::Semicolon,
            "const" | "static" | "type" if is_named => Ending::Semicolon,
            "crate" if is_named && tokens.before(at, 1) == "extern" => Ending::Semicolon,
            "fn" | "mod" | "struct" | "enum" | "union" | "trait" if is_named => {
                Ending::SemicolonOrBody
            }
            "impl" => Ending::SemicolonOrBody,
            "macro_rules" if tokens.at(at + 1) == "!" => Ending::SemicolonOrBody,
            _ => return None,
        };
        let end = end_of(tokens, at, ending)?;
        Some(Self { whole: start..end, attributes, is_public, is_restricted, keyword: at })
    }

    /// The first word of the attribute called `name`.
    pub fn attribute(&self, tokens: &Tokens<'_>, name: &str) -> Option<usize> {
        self.attributes.iter().copied().find(|&word| tokens.at(word) == name)
    }

    /// The opening brace of the item's body.
    pub fn body(&self, tokens: &Tokens<'_>) -> Option<usize> {
        let mut own = tokens.siblings(self.keyword).take_while(|&at| at < self.whole.end);
        own.find(|&at| tokens.at(at) == "{" && tokens.after(at) == self.whole.end)
    }

    /// The item's `#[cfg(...)]` attributes, each followed by a space.
    pub fn conditions(&self, tokens: &Tokens<'_>) -> String {
        let conditions = self.attributes.iter().filter(|&&word| tokens.at(word) == "cfg");
        let text = |&word: &usize| &tokens.text[tokens.span(whole_attribute(tokens, word))];
        conditions.flat_map(|word| [text(word), " "]).collect()
    }
}

/// Every item at any depth, in the order in which they begin.
pub fn all(tokens: &Tokens<'_>) -> Vec<Item> {
    let mut items = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let item = Item::at(tokens, at);
        at = item.as_ref().map_or(at, |item| item.keyword) + 1;
        items.extend(item);
    }
    items
}

/// The tokens of the attribute, inner or outer, whose first word is at `word`.
pub fn whole_attribute(tokens: &Tokens<'_>, word: usize) -> Range<usize> {
    let hash = word - if tokens.before(word, 2) == "!" { 3 } else { 2 };
    hash..tokens.after(word - 1)
}

/// The first word of each outer attribute from `at` on, and the token after them and any doc
/// comments.
pub fn outer_attributes(tokens: &Tokens<'_>, mut at: usize) -> (Vec<usize>, usize) {
    let mut words = Vec::new();
    while is_outer_doc(tokens, at) || tokens.matches_at(at, &["#", "["]) {
        if tokens.at(at) == "#" {
            words.push(at + 2);
            at += 1;
        }
        at = tokens.after(at);
    }
    (words, at)
}

/// The first word of each inner attribute of the module whose contents begin at `start`.
pub fn inner_attributes(tokens: &Tokens<'_>, mut start: usize) -> Vec<usize> {
    let mut words = Vec::new();
    loop {
        if tokens.matches_at(start, &["#", "!", "["]) {
            words.push(start + 3);
            start = tokens.after(start + 2);
        } else if tokens.is(start, Kind::Doc) {
            start += 1;
        } else {
            return words;
        }
    }
}

/// The `#![cfg(...)]` attributes of the module whose contents begin at `start`. Each is rewritten
/// as an outer attribute, and followed by a space.
pub fn inner_conditions(tokens: &Tokens<'_>, start: usize) -> String {
    let mut conditions = String::new();
    for word in inner_attributes(tokens, start) {
        if tokens.at(word) == "cfg" {
            let brackets = tokens.span(word - 1..tokens.after(word - 1));
            conditions += &format!("#{} ", &tokens.text[brackets]);
        }
    }
    conditions
}

/// Whether the attribute at `word` keeps its item out of every build but a test's.
pub fn is_for_tests(tokens: &Tokens<'_>, word: usize) -> bool {
    let is_test = |at: usize| matches!(tokens.at(at), "test" | "doctest");
    tokens.matches_at(word, &["test", "]"])
        || (tokens.matches_at(word, &["cfg", "("]) && is_test(word + 2))
        || (tokens.matches_at(word, &["cfg", "(", "all", "("])
            && tokens.siblings(word + 4).any(is_test))
}

fn is_outer_doc(tokens: &Tokens<'_>, at: usize) -> bool {
    tokens.is(at, Kind::Doc) && !tokens.at(at)[2..].starts_with('!')
}

fn is_qualifier(tokens: &Tokens<'_>, at: usize) -> bool {
    match tokens.at(at) {
        "unsafe" | "async" | "extern" => true,
        "const" => matches!(tokens.at(at + 1), "fn" | "unsafe" | "async" | "extern"),
        _ => tokens.is(at, Kind::Literal) && tokens.before(at, 1) == "extern",
    }
}

/// The token after the `;` or the body that ends an item. Braces are not the body if they hold a
/// constant between `<` and `>`, or a macro's arguments.
fn end_of(tokens: &Tokens<'_>, keyword: usize, ending: Ending) -> Option<usize> {
    let mut angles = 0_usize;
    let last = tokens.siblings(keyword).find(|&at| {
        match tokens.at(at) {
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            _ => {}
        }
        let is_macro_argument = tokens.before(at, 1) == "!" && tokens.is_name(at.wrapping_sub(2));
        let is_body = tokens.at(at) == "{" && angles == 0 && !is_macro_argument;
        tokens.at(at) == ";" || (is_body && ending == Ending::SemicolonOrBody)
    });
    last.map(|last| tokens.after(last))
}
