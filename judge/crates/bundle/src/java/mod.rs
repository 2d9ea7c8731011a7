//! Finds the files of a Java program, and bundles them.
//!
//! 1. `resolve` works out what each name means. It asks `files` for the user's classes, and
//!    `standard` for the JDK's.
//! 2. `references` does that for every name, until no new file turns up.
//! 3. `merge` takes the files out of their packages, and joins them.
//! 4. `main_class` gives the result the class that a site runs.

mod files;
mod main_class;
mod merge;
mod references;
mod resolve;
mod standard;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use base::error::Result;
use model::Source;

use self::references::Program;
use crate::files::Files;

/// What `javac` must be given besides a solution's own file.
#[derive(Clone, Debug, Default)]
pub struct JavaSources {
    pub files: Vec<JavaFile>,
    /// The user's packages that are imported with `*`, and of which no class is used.
    pub unused_packages: Vec<String>,
    /// The other paths that were looked at, where a new or changed file could alter the list.
    pub passed_over: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct JavaFile {
    pub path: PathBuf,
    /// What `javac` wants the file to be called, without the extension.
    pub name: String,
    /// The file's text, decoded and with LF line ends.
    pub text: Vec<u8>,
}

/// Finds the user's files that `source`, which holds `text`, uses. Errors are left for `javac`.
pub fn java_sources(source: &Source, text: &str) -> JavaSources {
    let Program { files, unused_packages, passed_over, .. } = Program::of(source, text);
    let others = files[1..].iter().map(|file| {
        let public = file.outline.public_class().map(|class| file.outline.name_of(class));
        let name = public.unwrap_or(stem_of(&file.path)).to_owned();
        JavaFile { path: file.path.clone(), name, text: file.bytes.clone() }
    });
    JavaSources { files: others.collect(), unused_packages, passed_over }
}

/// `wanted` is the class that the site runs, if it insists on one.
pub fn bundle(source: &Source, wanted: Option<&str>, files: &mut Files) -> Result<String> {
    let program = Program::of(source, &files.text(&source.path)?);
    for file in &program.files[1..] {
        files.text(&file.path)?;
    }
    let main = program.files[0].outline.main_class(stem_of(&source.path));
    let text = merge::merge(&program)?;
    // The solution's classes come first in the merged text, so they keep their indices.
    Ok(match main {
        Some(main) => main_class::provide(&text, main, wanted),
        None => text,
    })
}

fn stem_of(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("Main")
}
