//! Where a build looked for files, so that a new file there counts as a change.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use base::paths::{folder_of, names_in};
use model::is_header;
use runner::files::path_from_bytes;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Lookups {
    /// Folders where a new file could take the place of one that was read.
    searched: Vec<OsString>,
    /// Paths that the compiler tests for, and does not list among the files that it read.
    tested: Vec<OsString>,
    /// Whether the source tests for a header that a macro names, and so could test for any.
    tests_any_header: bool,
}

impl Lookups {
    pub fn in_folders(searched: Vec<PathBuf>) -> Self {
        Self { searched: searched.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// The lookups of a build that compiled `main_text`, and has `read` these files.
    pub fn of_build(main_text: &[u8], read: &[PathBuf], searched: Vec<PathBuf>) -> Self {
        let mut tested = BTreeSet::from_iter(read.iter().filter_map(|file| rival_module(file)));
        let user_files = read.iter().filter(|file| searched.iter().any(|it| it == folder_of(file)));
        let texts = Vec::from_iter(user_files.filter_map(|file| std::fs::read(file).ok()));
        let texts = texts.iter().map(Vec::as_slice).chain([main_text]);
        let mut tests_any_header = false;
        for name in texts.flat_map(tested_headers) {
            match name {
                Some(name) => tested.extend(searched.iter().map(|folder| folder.join(&name))),
                None => tests_any_header = true,
            }
        }
        let tested = tested.into_iter().map(Into::into).collect();
        Self { tested, tests_any_header, ..Self::in_folders(searched) }
    }

    /// The files that the lookups find now, given the files that were `read`. If these change, the
    /// compiler may read something else.
    pub fn find(&self, read: &[&Path]) -> Vec<OsString> {
        let mut found = self.candidates(read);
        found.retain(|path| path.exists());
        for folder in self.trees() {
            let tree = WalkDir::new(folder).max_depth(3).sort_by_file_name().into_iter().flatten();
            found.extend(tree.map(DirEntry::into_path).filter(|file| is_header(file)));
        }
        found.into_iter().map(Into::into).collect()
    }

    /// The folders in which a new file could be found.
    pub fn folders(&self, read: &[&Path]) -> Vec<PathBuf> {
        let candidates = self.candidates(read);
        let deeper = candidates.iter().map(|path| folder_of(path).to_owned());
        self.searched.iter().map(Into::into).chain(deeper).collect()
    }

    /// The folders under which a new file could be found at any depth.
    pub fn trees(&self) -> impl Iterator<Item = &Path> {
        let trees = if self.tests_any_header { &self.searched[..] } else { &[] };
        trees.iter().map(Path::new)
    }

    /// The tested paths, and each searched folder joined to each end of a path that was read, if
    /// the first part of that end is there. No folder is listed, since one may hold thousands of
    /// solutions.
    fn candidates(&self, read: &[&Path]) -> Vec<PathBuf> {
        let mut candidates = Vec::from_iter(self.tested.iter().map(PathBuf::from));
        let names: BTreeSet<&OsStr> = read.iter().flat_map(|file| names_in(file)).collect();
        for folder in self.searched.iter().map(Path::new) {
            let present = Vec::from_iter(names.iter().filter(|name| folder.join(name).exists()));
            if present.is_empty() {
                continue;
            }
            for file in read {
                let mut parts = file.iter();
                while let (ending, Some(first)) = (parts.as_path(), parts.next()) {
                    if present.contains(&&first) {
                        candidates.push(folder.join(ending));
                    }
                }
            }
        }
        candidates
    }
}

/// The name in each `__has_include` of `text`, or `None` where a macro gives it.
fn tested_headers(text: &[u8]) -> impl Iterator<Item = Option<PathBuf>> {
    const TEST: &[u8] = b"__has_include";
    memchr::memmem::find_iter(text, TEST).filter_map(|at| {
        let rest = &text[at + TEST.len()..];
        let rest = rest.strip_prefix(b"_next").unwrap_or(rest).trim_ascii_start();
        // With no argument, this only asks whether the compiler has the test.
        let (name, closer) = match rest {
            [b'(', argument @ ..] => match argument.trim_ascii_start() {
                [b'"', name @ ..] => (name, b'"'),
                [b'<', name @ ..] => (name, b'>'),
                _ => return Some(None),
            },
            [b'\\', ..] => return Some(None),
            _ => return None,
        };
        Some(Some(path_from_bytes(name[..memchr::memchr(closer, name)?].to_vec())))
    })
}

/// The other file that could hold the Rust module in `file`. rustc refuses to have both.
fn rival_module(file: &Path) -> Option<PathBuf> {
    if file.extension()? != "rs" {
        None
    } else if file.ends_with("mod.rs") {
        Some(folder_of(file).with_extension("rs"))
    } else {
        Some(file.with_extension("").join("mod.rs"))
    }
}
