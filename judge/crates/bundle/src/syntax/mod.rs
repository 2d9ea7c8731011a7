//! Reads source code, as far as that is possible without a compiler.

pub(crate) mod directives;
pub mod java;
pub(crate) mod language;
pub(crate) mod lexer;
pub(crate) mod rust;

pub use directives::opens_with_include;
