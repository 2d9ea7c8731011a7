//! Portable forms of the file operations that `std` offers only for each system apart.

use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use serde::{Deserialize, Serialize};

pub use crate::system::files::{HAS_LINKS, flush_to_disk, link, open_regular, path_from_bytes};
pub use crate::system::is_usable_in_place;
pub use crate::system::programs::{enlarge_stack, is_program, make_executable, places_of_program};
pub use crate::system::stdio::standard_input;
use crate::system::{self, FileStatus};

/// Makes `path` lead to the file or folder at `target`, or else hold a copy of it.
pub fn link_or_copy(target: &Path, path: &Path) -> io::Result<()> {
    if HAS_LINKS {
        return link(target, path);
    }
    if !target.is_dir() {
        return fs::copy(target, path).map(drop);
    }
    fs::create_dir(path)?;
    for entry in fs::read_dir(target)? {
        let entry = entry?;
        link_or_copy(&entry.path(), &path.join(entry.file_name()))?;
    }
    Ok(())
}

/// An identifier tells a file or a folder from another that has since taken its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(u64);

/// A stamp changes whenever its file does, unless that is within one tick of the file system's
/// clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileStamp(FileStatus);

impl FileStamp {
    pub fn of(path: &Path) -> Option<Self> {
        system::files::status(path).ok().map(Self)
    }

    pub fn id(self) -> FileId {
        FileId(self.0.id)
    }

    /// When the file last changed. Unlike its time of modification, no program can set this.
    pub fn changed_at(self) -> SystemTime {
        let (seconds, nanoseconds) = self.0.changed;
        SystemTime::UNIX_EPOCH + Duration::new(seconds.max(0) as u64, nanoseconds as u32)
    }
}
