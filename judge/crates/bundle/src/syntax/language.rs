//! Tells which syntax a configured language has.

use model::Language;

/// The languages that the bundler can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Rust,
    /// This covers C++ too.
    C,
    Java,
    Python,
    Unknown,
}

impl Syntax {
    /// Goes by the language's name and then by its extensions, so that a language that the user
    /// added, such as `pypy` or `clang`, is recognised too.
    pub fn of(language: &Language) -> Self {
        let mut names = [&language.name].into_iter().chain(&language.extensions);
        let known = names.find_map(|name| match name.as_str() {
            "rust" | "rs" => Some(Self::Rust),
            "c" | "cpp" | "cc" | "cxx" => Some(Self::C),
            "java" => Some(Self::Java),
            "python" | "py" => Some(Self::Python),
            _ => None,
        });
        known.unwrap_or(Self::Unknown)
    }
}
