//! Marks folders as in use, so that other judges remove only those that are not.

use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};

use crate::system;

/// [`FolderLock::create`] names a folder with this prefix and this many random letters and digits.
const NAME_PREFIX: &str = "judge-";
const RANDOM_LENGTH: usize = 16;

/// A lock on a folder. The system releases it when its holder ends, even if that is killed.
#[derive(Debug)]
pub struct FolderLock {
    pub path: PathBuf,
    _lock: File,
}

impl FolderLock {
    /// Creates a folder in `parent`, and marks it as in use.
    pub fn create(parent: &Path) -> Result<Self> {
        fs::create_dir_all(parent).doing_to("create", parent)?;
        loop {
            let mut builder = tempfile::Builder::new();
            builder.prefix(NAME_PREFIX).rand_bytes(RANDOM_LENGTH);
            let path = builder.tempdir_in(parent).doing_to("create a folder in", parent)?.keep();
            match Self::shared(&path) {
                // Another judge removed the folder as stale before it could be locked.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                folder_lock => return folder_lock.doing_to("lock", &path),
            }
        }
    }

    /// Marks the folder as in use. Others may use it at the same time.
    pub fn shared(path: &Path) -> io::Result<Self> {
        let lock = system::files::lock_folder_shared(path)?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// Locks the folder exclusively, so that it can be removed. Returns `None` if it is in use.
    pub fn try_exclusive(path: &Path) -> Option<Self> {
        let lock = system::files::try_lock_folder(path)?;
        Some(Self { path: path.to_owned(), _lock: lock })
    }

    /// Lists the folders in `parent` that [`FolderLock::create`] made. Anything else may be the
    /// user's.
    pub fn folders_in(parent: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        entries.filter(is_lease_folder).map(|entry| entry.path())
    }
}

fn is_lease_folder(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().into_owned();
    let Some(random) = name.strip_prefix(NAME_PREFIX) else { return false };
    random.len() == RANDOM_LENGTH
        && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && entry.file_type().is_ok_and(|kind| kind.is_dir())
}
