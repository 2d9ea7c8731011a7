//! The conventions that hold throughout a package.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base::error::Result;

use crate::listing;
use crate::yaml::{self, Mapping};

/// An unknown key with one of these in it may be meant to change a verdict.
const SIGNS_OF_JUDGING: [&str; 24] = [
    "accept",
    "arg",
    "check",
    "compar",
    "const",
    "flag",
    "grad",
    "input",
    "interact",
    "lang",
    "lim",
    "mem",
    "output",
    "pass",
    "permit",
    "precision",
    "range",
    "reject",
    "requir",
    "scor",
    "time",
    "toleran",
    "typ",
    "valid",
];

/// Reads one of a package's YAML files. An unknown key is an error if a verdict could depend on it,
/// and else a warning.
pub fn read_keys<T: Mapping>(path: &Path, warnings: &mut Vec<String>) -> Result<T> {
    let mut found = Vec::new();
    let keys = yaml::decode::leniently(&yaml::read_tree(path)?, is_harmless, &mut found);
    found.retain(|warning| !warnings.contains(warning));
    warnings.append(&mut found);
    keys
}

pub fn is_harmless(key: &str) -> bool {
    let key = key.to_lowercase();
    let is_misspelt = |word: &&str| strsim::osa_distance(&key, word) <= 1;
    !SIGNS_OF_JUDGING.iter().any(|sign| key.contains(sign))
        && !["limits", "type", "validation", "range"].iter().any(is_misspelt)
}

/// Lists `folder`, without the files that the format says to ignore.
pub fn contents(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut children = listing::children(folder)?;
    children.retain(|child| !child.file_name().is_some_and(is_ignored));
    Ok(children)
}

pub fn is_ignored(name: &OsStr) -> bool {
    listing::is_clutter(name) || name.as_encoded_bytes().starts_with(b"-") || name == "__pycache__"
}
