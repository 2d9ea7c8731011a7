//! Hands a source to the bundler for its language.

use std::path::PathBuf;

use base::error::Result;
use model::Source;

use crate::files::Files;
use crate::rust::{self, Keep, Libraries};
use crate::syntax::language::Syntax;
use crate::{includes, java, python};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The class that the site runs, if it insists on one.
    pub java_class: Option<&'a str>,
    pub keep: Keep,
}

#[derive(Clone, Debug)]
pub struct Bundle {
    pub text: String,
    /// Every file that was read, the source first.
    pub files: Vec<PathBuf>,
    pub libraries: Option<Libraries>,
}

/// Makes one file of `source`. For a language with no bundler, that is the source's clean text.
pub fn bundle(source: &Source, options: Options<'_>) -> Result<Bundle> {
    let syntax = Syntax::of(&source.language);
    let mut files = Files::new(syntax);
    let mut libraries = None;
    let text = match syntax {
        Syntax::Rust => {
            let text;
            (text, libraries) = rust::bundle(source, options.keep, &mut files)?;
            text
        }
        Syntax::C => includes::inline(source, &mut files)?,
        Syntax::Java => java::bundle(source, options.java_class, &mut files)?,
        Syntax::Python => python::bundle(&source.path, &mut files)?,
        Syntax::Unknown => files.text(&source.path)?,
    };
    Ok(Bundle { text, files: files.into_paths(), libraries })
}
