//! Guesses what a source imports, for languages that do not list what they read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base::paths::folder_of;
use base::text;
use walkdir::WalkDir;

use super::source_files::read_source;

const MAX_IMPORTS: usize = 200;

/// The files of its own language that `source` may import: those beside it, or in a folder beside
/// it, that it or another of them names. It imports none of `excluded`.
pub fn guess(source: &Path, excluded: &[PathBuf]) -> Vec<PathBuf> {
    let entries = folder_of(source).read_dir().into_iter().flatten().flatten();
    let mut candidates: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    candidates
        .retain(|path| path != source && (path.extension() == source.extension() || path.is_dir()));
    candidates.retain(|path| !excluded.contains(path));
    candidates.sort();
    let mut found = vec![source.to_owned()];
    let mut next = 0;
    while next < found.len().min(MAX_IMPORTS) && !candidates.is_empty() {
        let bytes = read_source(&found[next]).unwrap_or_default();
        let text = String::from_utf8_lossy(&text::decode(&bytes)).into_owned();
        let words: BTreeSet<&str> =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_named = |path: &mut PathBuf| {
            path.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| words.contains(stem))
        };
        for named in candidates.extract_if(.., is_named) {
            let files =
                WalkDir::new(named).max_depth(4).into_iter().flatten().take(10 * MAX_IMPORTS);
            let files = files.map(walkdir::DirEntry::into_path);
            found.extend(
                files.filter(|file| file.extension() == source.extension() && file.is_file()),
            );
        }
        next += 1;
    }
    found.truncate(MAX_IMPORTS);
    found.split_off(1)
}
