//! The conventions that hold throughout a package.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};

use crate::listing;

/// Lists `folder`, without the files that the format says to ignore.
pub fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut children = listing::children(folder)?;
    children.retain(|child| !child.file_name().is_some_and(is_ignored));
    Ok(children)
}

pub fn is_ignored(name: &OsStr) -> bool {
    listing::is_clutter(name) || name.as_encoded_bytes().starts_with(b"-") || name == "__pycache__"
}

/// Marks `error` as a feature of the format that the judge lacks.
pub fn unsupported(error: Error) -> Error {
    error.help("that is not supported, and verdicts would depend on it")
}
