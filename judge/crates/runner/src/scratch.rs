//! Temporary folders for the judge and for the programs that it runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use base::error::{Context, Result};

use crate::folder_lock::FolderLock;
use crate::remove_tree::remove_tree;
use crate::system;
use crate::system::files::FolderHandle;

/// One judge's temporary files. It removes them when it ends, or the next judge does if it is
/// killed.
pub struct ScratchRoot {
    folder_lock: FolderLock,
    next_number: AtomicUsize,
}

impl ScratchRoot {
    pub fn new(parent: &Path) -> Result<Self> {
        Self::remove_stale(parent);
        Ok(Self { folder_lock: FolderLock::create(parent)?, next_number: AtomicUsize::new(0) })
    }

    pub fn remove_stale(parent: &Path) {
        for stale in
            FolderLock::folders_in(parent).filter_map(|folder| FolderLock::try_exclusive(&folder))
        {
            _ = remove_tree(&stale.path);
        }
    }

    /// Returns an unused path, which no sandboxed solution can read.
    pub fn new_path(&self) -> PathBuf {
        self.folder_lock.path.join(self.next_number.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// Whether `path` is among these files, and so will not outlive the judge.
    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.folder_lock.path)
    }

    pub fn new_scratch(&self) -> Result<Scratch> {
        Scratch::create(self.new_path())
    }
}

impl Drop for ScratchRoot {
    fn drop(&mut self) {
        _ = remove_tree(&self.folder_lock.path);
    }
}

/// A working folder for one program at a time.
pub struct Scratch {
    path: PathBuf,
    handle: FolderHandle,
}

impl Scratch {
    /// Creates the folder, which must not exist yet. The caller is responsible for removing it.
    pub fn create(path: PathBuf) -> Result<Self> {
        fs::create_dir(&path).doing_to("create", &path)?;
        let handle = system::files::open_folder(&path).doing_to("create", &path)?;
        Ok(Self { path, handle })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn handle(&self) -> &FolderHandle {
        &self.handle
    }

    pub fn make_empty(&mut self) -> Result<()> {
        // Few programs leave anything, and listing a folder is much cheaper than replacing it.
        let is_empty = self.path.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        if !is_empty {
            remove_tree(&self.path).doing_to("empty", &self.path)?;
            *self = Self::create(self.path.clone())?;
        }
        Ok(())
    }
}
