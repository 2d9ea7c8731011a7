//! Warns of files in a folder of cases that look like cases but are not judged.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::paths::display_path;

/// Warns of two `ignored` files with one stem, unless they are backups of one of the `inputs`.
/// `answer_extension` is the one that the layout prefers.
pub fn unknown_naming_warning<'a>(
    ignored: &[PathBuf],
    inputs: impl Iterator<Item = &'a Path>,
    answer_extension: &str,
) -> Option<String> {
    let mut ignored = Vec::from_iter(ignored.iter().map(|file| (stem(file), file)));
    ignored.sort();
    let pairs: Vec<_> =
        ignored.chunk_by(|(a, _), (b, _)| a == b).filter(|files| files.len() > 1).collect();
    // Most folders have no such pair, and need not pay for the stems of all their inputs.
    if pairs.is_empty() {
        return None;
    }
    let input_stems: HashSet<PathBuf> = inputs.map(stem).collect();
    pairs.into_iter().find_map(|files| match files {
        [(stem, first), (_, second), ..] if !input_stems.contains(stem) => Some(format!(
            "{} and {} are not judged; a case is named like 1.in and 1.{answer_extension}",
            display_path(first),
            display_path(second)
        )),
        _ => None,
    })
}

/// Removes the extension, and for a compressed file also the one before it.
fn stem(file: &Path) -> PathBuf {
    let stem = file.with_extension("");
    let is_compressed =
        ["gz", "xz", "zst", "bz2"].iter().any(|suffix| file.extension() == Some(suffix.as_ref()));
    if is_compressed { stem.with_extension("") } else { stem }
}

pub fn broken_link_warning(path: &Path) -> String {
    format!("{} is a broken link, so any cases behind it are not judged", display_path(path))
}
