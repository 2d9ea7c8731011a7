//! The files that a build read, and whether they are still the same.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use model::is_header;
use runner::files::FileStamp;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::products;

/// The coarsest tick of a file system's clock, which is FAT's.
const CLOCK_TICK: Duration = Duration::from_secs(2);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    files: Vec<Input>,
    /// Folders where a new file could take the place of one that was read.
    searched: Vec<OsString>,
    /// The files in those folders that could be found in place of an input. If these change, the
    /// compiler may read something else.
    shadowing_files: Vec<OsString>,
    /// Whether every header in those folders counts among the shadowing files.
    tracks_all_headers: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Input {
    path: OsString,
    hash: [u8; 32],
    /// An unchanged stamp saves hashing the file. A file that had only just changed gets none.
    stamp: Option<FileStamp>,
}

impl Inputs {
    /// Returns `None` if a file cannot be read, or has changed since `started` was made. Files
    /// under `builds` are the judge's own, unless they are links.
    pub fn record(
        mut read: Vec<PathBuf>,
        searched: Vec<PathBuf>,
        started: FileStamp,
        builds: &Path,
    ) -> Option<Self> {
        for path in read.iter_mut().filter(|path| path.starts_with(builds)) {
            *path = path.canonicalize().ok()?;
        }
        read.retain(|path| !path.starts_with(builds));
        read.sort();
        read.dedup();
        let mut files = Vec::new();
        for path in read {
            if !path.is_absolute() {
                return None;
            }
            let hash = hash(&path)?;
            let stamp = FileStamp::of(&path)?;
            if stamp.changed_at() > started.changed_at() {
                return None;
            }
            // A second change within one tick of the clock would leave the stamp as it is.
            let is_reliable = stamp.changed_at() + CLOCK_TICK < started.changed_at();
            let stamp = if is_reliable { Some(stamp) } else { None };
            files.push(Input { path: path.into(), hash, stamp });
        }
        let searched = searched.into_iter().map(PathBuf::into_os_string).collect();
        let inputs = Self { files, searched, ..Self::default() };
        Some(Self { shadowing_files: inputs.find_shadowing_files(), ..inputs })
    }

    /// Makes a new or removed header count as a change, even if the build did not read it.
    pub fn track_all_headers(&mut self) {
        self.tracks_all_headers = true;
        self.shadowing_files = self.find_shadowing_files();
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|input| PathBuf::from(&input.path))
    }

    pub fn are_unchanged(&self) -> bool {
        let is_unchanged = |input: &Input| {
            let path = Path::new(&input.path);
            (input.stamp.is_some() && input.stamp == FileStamp::of(path))
                || hash(path) == Some(input.hash)
        };
        self.files.iter().all(is_unchanged) && self.find_shadowing_files() == self.shadowing_files
    }

    /// Finds each existing path that is a searched folder joined to the end of an input's path.
    fn find_shadowing_files(&self) -> Vec<OsString> {
        let mut found = Vec::new();
        if self.tracks_all_headers {
            for folder in &self.searched {
                let tree =
                    WalkDir::new(folder).max_depth(3).sort_by_file_name().into_iter().flatten();
                let headers = tree.map(DirEntry::into_path).filter(|file| is_header(file));
                found.extend(headers.map(PathBuf::into_os_string));
            }
        }
        if self.files.is_empty() {
            return found;
        }
        for folder in self.searched.iter().map(Path::new) {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let names: BTreeSet<OsString> = entries.map(|entry| entry.file_name()).collect();
            for input in &self.files {
                let mut parts = Path::new(&input.path).iter();
                while let (ending, Some(first)) = (parts.as_path(), parts.next()) {
                    if names.contains::<OsStr>(first) && folder.join(ending).exists() {
                        found.push(folder.join(ending).into_os_string());
                    }
                }
            }
        }
        found
    }
}

fn hash(path: &Path) -> Option<[u8; 32]> {
    if !path.is_file() {
        return None;
    }
    File::open(path).and_then(products::hash).ok()
}
