//! Bundles Rust: the solution with its modules, and after it the libraries that it uses.

mod effects;
mod flatten;
mod items;
mod libraries;
mod link;
mod macros;
mod outline;
mod paths;
mod reach;
mod resolve;
#[cfg(test)]
mod tests;
mod tokens;

use base::error::Result;
pub use flatten::Faults;
pub use libraries::{Flat, load};
use model::Source;
use tokens::{Kind, Tokens, Unreadable};

use super::Keep;
use super::files::Files;
use super::squeeze::{Gap, Squeezed};

pub fn bundle(source: &Source, keep: Keep, files: &mut Files) -> Result<String> {
    let mut crates = load(source, files, Faults::Refuse)?;
    if crates.len() == 1 {
        return Ok(crates.remove(0).text);
    }
    Ok(link::link(&libraries::outline(&crates)?, keep))
}

pub fn minify(text: &str) -> Result<String, Unreadable> {
    let tokens = Tokens::of(text)?;
    let (mut squeezed, mut done) = (Squeezed::default(), 0);
    // A macro can match on a doc comment, and a lint can demand one.
    let needs_docs = (0..tokens.len()).any(|at| tokens.at(at) == "missing_docs");
    let is_needed = |&at: &usize| !tokens.is(at, Kind::Doc) || tokens.in_macro(at) || needs_docs;
    for at in (0..tokens.len()).filter(is_needed) {
        let range = tokens.range(at);
        squeezed.skip(match &text[done..range.start] {
            "" => Gap::None,
            gap if gap.contains('\n') => Gap::Line,
            _ => Gap::Space,
        });
        squeezed.push(tokens.at(at));
        done = range.end;
    }
    Ok(squeezed.finish())
}
