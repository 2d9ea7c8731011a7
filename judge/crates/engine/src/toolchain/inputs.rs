//! The files that a build read, and whether they are still the same.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base::paths::RealPath;
use runner::files::FileStamp;
use serde::{Deserialize, Serialize};

use super::lookups::Lookups;
use super::products;

/// The coarsest tick of a file system's clock, which is FAT's.
const CLOCK_TICK: Duration = Duration::from_secs(2);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Inputs {
    files: Vec<Input>,
    lookups: Lookups,
    /// The files that the lookups found.
    found: Vec<OsString>,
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
        lookups: Lookups,
        started: FileStamp,
        builds: &Path,
    ) -> Option<Self> {
        for path in read.iter_mut().filter(|path| path.starts_with(builds)) {
            *path = path.real_path().ok()?;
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
        let mut inputs = Self { files, lookups, found: Vec::new() };
        inputs.found = inputs.lookups.find(&inputs.paths());
        // The compiler may have looked for a file just before it was made.
        let stamps =
            inputs.found.iter().map(Path::new).filter(|it| it.is_file()).map(FileStamp::of);
        let is_any_new = stamps.flatten().any(|stamp| stamp.changed_at() > started.changed_at());
        if is_any_new { None } else { Some(inputs) }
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
        self.files.iter().all(is_unchanged) && self.lookups.find(&self.paths()) == self.found
    }

    /// The folders in which a new file could be a change.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.lookups.folders(&self.paths())
    }

    /// The folders under which a new file could be a change at any depth.
    pub fn trees(&self) -> impl Iterator<Item = &Path> {
        self.lookups.trees()
    }

    fn paths(&self) -> Vec<&Path> {
        self.files.iter().map(|input| Path::new(&input.path)).collect()
    }
}

fn hash(path: &Path) -> Option<[u8; 32]> {
    if !path.is_file() {
        return None;
    }
    File::open(path).and_then(products::hash).ok()
}
