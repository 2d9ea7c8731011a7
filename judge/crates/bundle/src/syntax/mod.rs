//! Reads source code, as far as that is possible without a compiler.

pub(crate) mod conditions;
pub(crate) mod directives;
mod integers;
pub mod java;
pub(crate) mod language;
pub(crate) mod lexer;
pub(crate) mod rust;

pub use directives::opens_with_include;
pub use integers::line_with_plain_long;
pub use language::Syntax;
