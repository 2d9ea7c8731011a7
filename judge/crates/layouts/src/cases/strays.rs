//! Warnings about files in a folder of cases that seem meant as cases, and are not judged.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use base::paths::shown;

/// Warns of two `ignored` files with one stem, unless they are backups of one of the `inputs`.
/// `answer` is the extension that the layout prefers.
pub fn unknown_pair<'a>(
    ignored: &[PathBuf],
    inputs: impl Iterator<Item = &'a Path>,
    answer: &str,
) -> Option<String> {
    let stem = |file: &Path| {
        let is_packed =
            ["gz", "xz", "zst", "bz2"].iter().any(|it| file.extension() == Some(it.as_ref()));
        if is_packed { file.with_extension("").with_extension("") } else { file.with_extension("") }
    };
    let mut ignored = Vec::from_iter(ignored.iter().map(|file| (stem(file), file)));
    ignored.sort();
    let mut pairs = ignored.windows(2).filter(|pair| pair[0].0 == pair[1].0).peekable();
    pairs.peek()?;
    let taken: HashSet<PathBuf> = inputs.map(stem).collect();
    let pair = pairs.find(|pair| !taken.contains(&pair[0].0))?;
    let (first, second) = (shown(pair[0].1), shown(pair[1].1));
    Some(format!("{first} and {second} are not judged; a case is named like 1.in and 1.{answer}"))
}

pub fn dead_link(path: &Path) -> String {
    format!("{} is a broken link, so any cases behind it are not judged", shown(path))
}
