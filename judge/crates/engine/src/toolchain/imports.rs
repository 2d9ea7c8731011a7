//! Guesses what a source imports, for languages that do not list what they read.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base::paths::folder_of;
use base::text;
use walkdir::WalkDir;

use super::source_files::read_source;

const MAX_IMPORTS: usize = 200;

/// The files of its own language that `source` may import: those beside it, or in a folder beside
/// it, that it or another of them names. They have its extension, or one of `part_extensions`. It
/// imports none of `excluded`.
pub fn guess(source: &Path, part_extensions: &[String], excluded: &[PathBuf]) -> Vec<PathBuf> {
    let parts = part_extensions.iter().map(OsStr::new);
    let extensions = Vec::from_iter(parts.chain([source.extension().unwrap_or_default()]));
    let is_part = |file: &PathBuf| {
        extensions.contains(&file.extension().unwrap_or_default()) && file.is_file()
    };
    // The folder is not listed, since it may hold thousands of solutions.
    let mut tried = BTreeSet::new();
    let mut found = vec![source.to_owned()];
    let mut next = 0;
    while next < found.len().min(MAX_IMPORTS) {
        let bytes = read_source(&found[next]).unwrap_or_default();
        let text = String::from_utf8_lossy(&text::decode(&bytes)).into_owned();
        let mut candidates = Vec::new();
        for name in names_in(&text).into_iter().filter(|name| tried.insert(name.clone())) {
            let folder = folder_of(source).join(name);
            let files = extensions.iter().map(|extension| folder.with_extension(extension));
            candidates.extend([folder.clone()].into_iter().filter(|it| it.is_dir()));
            candidates.extend(files.filter(|it| it.is_file()));
        }
        for named in candidates.into_iter().filter(|it| it != source && !excluded.contains(it)) {
            let files =
                WalkDir::new(named).max_depth(4).into_iter().flatten().take(10 * MAX_IMPORTS);
            found.extend(files.map(walkdir::DirEntry::into_path).filter(is_part));
        }
        next += 1;
    }
    found.truncate(MAX_IMPORTS);
    found.split_off(1)
}

/// The stems by which `text` could name a file. JavaScript's may hold a hyphen, and Pascal also
/// looks for a name in lower case.
fn names_in(text: &str) -> BTreeSet<String> {
    let hyphenated = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    let words = hyphenated.flat_map(|word| word.split('-').chain([word]));
    let words = BTreeSet::from_iter(words.filter(|word| !word.is_empty()));
    words.into_iter().flat_map(|word| [word.to_owned(), word.to_lowercase()]).collect()
}
