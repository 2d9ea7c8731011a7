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
    // The folder is not listed, since it may hold thousands of solutions.
    let mut tried = BTreeSet::new();
    let mut found = vec![source.to_owned()];
    let mut next = 0;
    while next < found.len().min(MAX_IMPORTS) {
        let bytes = read_source(&found[next]).unwrap_or_default();
        let text = String::from_utf8_lossy(&text::decode(&bytes)).into_owned();
        let words: BTreeSet<&str> =
            text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let mut candidates = Vec::new();
        for word in words.into_iter().filter(|it| !it.is_empty() && tried.insert(it.to_string())) {
            let folder = folder_of(source).join(word);
            let file = folder.with_extension(source.extension().unwrap_or_default());
            candidates.extend([folder].into_iter().filter(|it| it.is_dir()));
            candidates.extend([file].into_iter().filter(|it| it.is_file()));
        }
        for named in candidates.into_iter().filter(|it| it != source && !excluded.contains(it)) {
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
