//! Reads paths: those in code, and those that a `use` spells out as a tree.

use super::tokens::{Kind, Tokens};

#[derive(Clone)]
pub struct Path<'a> {
    /// The token of its first segment.
    pub head: usize,
    pub segments: Vec<&'a str>,
}

/// One thing that a `use` brings in.
pub struct Leaf<'a> {
    pub path: Path<'a>,
    /// What it is called here. `None` for `*`.
    pub name: Option<&'a str>,
}

impl<'a> Path<'a> {
    /// The path of two or more segments that begins at `head`, outside a `use`.
    pub fn at(tokens: &Tokens<'a>, head: usize) -> Option<Self> {
        let goes_on = |&at: &usize| tokens.at(at + 1) == "::" && tokens.is(at + 2, Kind::Word);
        let begins = match tokens.before(head, 1) {
            "::" => is_global(tokens, head),
            "$" => tokens.at(head) == "crate",
            _ => true,
        };
        // After `algo::` a macro may have a `$name`.
        let is_path =
            tokens.is_name(head) && tokens.at(head + 1) == "::" && tokens.at(head + 2) != "<";
        (begins && is_path).then(|| {
            let words = std::iter::successors(Some(head), |at| goes_on(at).then_some(at + 2));
            Self { head, segments: words.map(|at| tokens.name(at)).collect() }
        })
    }
}

/// Whether the word at `head` follows a `::` that begins its path.
pub fn is_global(tokens: &Tokens<'_>, head: usize) -> bool {
    tokens.before(head, 1) == "::"
        && !tokens.is_name(head.wrapping_sub(2))
        && tokens.before(head, 2) != ">"
}

/// The leaves of the `use` whose keyword is at `keyword`, and whose `;` is at `end`.
pub fn leaves<'a>(tokens: &Tokens<'a>, keyword: usize, end: usize) -> Vec<Leaf<'a>> {
    let mut leaves = Vec::new();
    let mut segments: Vec<usize> = Vec::new();
    // For each open brace, how many segments precede it.
    let mut prefixes = Vec::new();
    for at in keyword + 1..end {
        let name = match tokens.at(at) {
            "{" => {
                prefixes.push(segments.len());
                continue;
            }
            text @ ("," | "}") => {
                prefixes.pop_if(|_| text == "}");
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
            leaves.push(Leaf { path: Path { head, segments }, name });
        }
    }
    leaves
}
