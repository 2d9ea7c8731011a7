//! Makes one file of a source and all that it uses, by cutting and splicing the user's own text.

mod edits;
mod files;
mod includes;
mod java;
mod python;
mod rust;
mod squeeze;
pub mod syntax;

use std::path::PathBuf;

use base::error::{Error, Result};
use files::Files;
use model::{Language, Source};
pub use rust::Flat as Crate;

use crate::syntax::pieces::Dialect;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The class that the site runs, if it insists on one.
    pub java_class: Option<&'a str>,
    pub keep: Keep,
}

/// Which modules of a Rust library go into the bundle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keep {
    /// Those that the solution can be seen to need. A path that a macro puts together is not seen.
    #[default]
    Reached,
    Everything,
}

#[derive(Clone, Debug)]
pub struct Bundle {
    pub text: String,
    /// Every file that was read, the source first.
    pub files: Vec<PathBuf>,
}

/// The languages that the bundler can read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Rust,
    C,
    Java,
    Python,
    Unknown,
}

impl Syntax {
    /// The extension counts too, since a user's `pypy` or `clang` is no new syntax.
    fn of(language: &Language) -> Self {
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

/// `source` as one file. A language with no bundler gives its clean text.
pub fn bundle(source: &Source, options: Options<'_>) -> Result<Bundle> {
    let syntax = Syntax::of(&source.language);
    let mut files = Files::new(syntax);
    let text = match syntax {
        Syntax::Rust => rust::bundle(source, options.keep, &mut files)?,
        Syntax::C => includes::inline(source, &mut files)?,
        Syntax::Java => java::adapt(&files.text(&source.path)?, options.java_class),
        Syntax::Python => python::alone(&source.path, files.text(&source.path)?)?,
        Syntax::Unknown => files.text(&source.path)?,
    };
    Ok(Bundle { text, files: files.into_paths() })
}

/// A Rust source's own crate, and then the libraries that it uses. Empty if it can have none.
/// Faults in the code are left for the compiler to report.
pub fn crates(source: &Source) -> Result<Vec<Crate>> {
    if source.language.libraries.is_empty() || Syntax::of(&source.language) != Syntax::Rust {
        return Ok(Vec::new());
    }
    rust::load(source, &mut Files::new(Syntax::Rust), rust::Faults::Pass)
}

/// `text` without its comments, blank lines and indentation, as far as that keeps its meaning.
/// Tokens that were apart stay apart.
pub fn minify(language: &Language, text: &str) -> Result<String> {
    Ok(match Syntax::of(language) {
        Syntax::Rust => rust::minify(text)
            .map_err(|fault| Error::new(format!("cannot shorten the source: line {fault}")))?,
        // To these three a lone CR ends a line, and so a comment.
        _ if text.contains('\r') => text.to_owned(),
        Syntax::C => squeeze::braced(text, Dialect::C),
        Syntax::Java => squeeze::braced(text, Dialect::Java),
        Syntax::Python => squeeze::indented(text),
        Syntax::Unknown => text.to_owned(),
    })
}
