//! A bounded walk of a folder, for the files and folders that no problem names yet.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// The walk stops here, since the folder may be a whole home folder.
const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 20_000;

/// The entries near the top of `tree`, without hidden ones and Cargo's.
pub fn walk(tree: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0 || !(name.starts_with(b".") || name == b"target")
    };
    let entries = WalkDir::new(tree).max_depth(MAX_DEPTH).into_iter();
    entries.filter_entry(is_wanted).flatten().take(MAX_ENTRIES)
}
