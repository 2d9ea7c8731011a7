//! Reads paths: those in code, and those that a `use` spells out as a tree.

use crate::syntax::rust::{Kind, Tokens};

#[derive(Clone)]
pub struct Path<'a> {
    /// The token of the first segment.
    pub head: usize,
    pub segments: Vec<&'a str>,
}

/// One name, or one glob, that a `use` imports.
pub struct Import<'a> {
    pub path: Path<'a>,
    /// The name that the import gets, or `None` for a glob.
    pub name: Option<&'a str>,
    /// The token that only this import has: its last segment, or its `*`.
    pub last: usize,
}

impl<'a> Import<'a> {
    /// The new name, if the import renames something with `as`.
    pub fn alias(&self) -> Option<&'a str> {
        self.name.filter(|name| self.path.segments.last() != Some(name))
    }
}

impl<'a> Path<'a> {
    /// The path of two or more segments that begins at `head`, outside a `use`.
    pub fn at(tokens: &Tokens<'a>, head: usize) -> Option<Self> {
        let begins = match tokens.before(head, 1) {
            "::" => is_global(tokens, head),
            "$" => tokens.at(head) == "crate",
            _ => true,
        };
        // The second segment need not be a word, since a macro may have `algo::$name`.
        let is_path =
            tokens.is_name(head) && tokens.at(head + 1) == "::" && tokens.at(head + 2) != "<";
        if !begins || !is_path {
            return None;
        }
        let mut segments = vec![tokens.name(head)];
        let mut at = head;
        while tokens.at(at + 1) == "::" && tokens.is(at + 2, Kind::Word) {
            at += 2;
            segments.push(tokens.name(at));
        }
        Some(Self { head, segments })
    }
}

/// Whether the word at `head` follows a `::` that begins its path.
pub fn is_global(tokens: &Tokens<'_>, head: usize) -> bool {
    tokens.before(head, 1) == "::"
        && !tokens.is_name(head.wrapping_sub(2))
        && tokens.before(head, 2) != ">"
}

/// The imports of the `use` whose keyword is at `keyword`, and whose `;` is at `end`.
pub fn imports<'a>(tokens: &Tokens<'a>, keyword: usize, end: usize) -> Vec<Import<'a>> {
    let mut imports = Vec::new();
    let mut segments: Vec<usize> = Vec::new();
    // This stack holds, for each open brace, how many segments precede it.
    let mut prefixes = Vec::new();
    for at in keyword + 1..end {
        let name = match tokens.at(at) {
            "{" => {
                prefixes.push(segments.len());
                continue;
            }
            text @ ("," | "}") => {
                if text == "}" {
                    prefixes.pop();
                }
                segments.truncate(prefixes.last().copied().unwrap_or(0));
                continue;
            }
            "*" => None,
            word if word == "as" || tokens.before(at, 1) == "as" || !tokens.is(at, Kind::Word) => {
                continue;
            }
            word => {
                if word != "self" || segments.is_empty() {
                    segments.push(at);
                }
                match tokens.at(at + 1) {
                    "::" => continue,
                    "as" => Some(tokens.name(at + 2)),
                    _ => segments.last().map(|&last| tokens.name(last)),
                }
            }
        };
        if let Some(&head) = segments.first() {
            let segments = segments.iter().map(|&at| tokens.name(at)).collect();
            imports.push(Import { path: Path { head, segments }, name, last: at });
        }
    }
    imports
}
