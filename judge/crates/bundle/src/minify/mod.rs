//! Shortens a source without changing its meaning.

pub mod c_like;
mod python;
pub mod rust;
mod writer;

use base::error::{Error, Result};
use model::Language;

use crate::syntax::language::Syntax;
use crate::syntax::lexer::Dialect;

/// Like [`minify`], for the libraries of a Rust bundle, which begin at the byte `start`.
pub fn minify_libraries(text: &str, start: usize) -> Result<String> {
    rust::minify(text, start)
        .map_err(|fault| Error::new(format!("cannot shorten the source: line {fault}")))
}

/// Removes comments, blank lines and indentation from `text`, as far as that keeps its meaning.
/// Tokens that were apart stay apart.
pub fn minify(language: &Language, text: &str) -> Result<String> {
    Ok(match Syntax::of(language) {
        Syntax::Rust => minify_libraries(text, 0)?,
        // In the other languages a lone CR ends a line, and the lexer does not know that.
        _ if text.contains('\r') => text.to_owned(),
        Syntax::C => c_like::minify(text, Dialect::C),
        Syntax::Java => c_like::minify(text, Dialect::Java),
        Syntax::Python => python::minify(text),
        Syntax::Unknown => text.to_owned(),
    })
}
