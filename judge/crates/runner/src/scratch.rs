//! Folders that last as long as their user does, even one that is killed.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use base::error::{Context, Result};

/// A lock on a folder, which the system lets go of when its holder ends in any way.
#[derive(Debug)]
pub struct Lease {
    pub path: PathBuf,
    _lock: File,
}

impl Lease {
    /// The length of the random names that [`Lease::create`] gives.
    const NAME_LENGTH: usize = 16;
    const PREFIX: &str = "judge-";

    /// A new folder in `parent`, in use from the start.
    pub fn create(parent: &Path) -> Result<Self> {
        fs::create_dir_all(parent).doing_to("create", parent)?;
        loop {
            let mut name = tempfile::Builder::new();
            name.prefix(Self::PREFIX).rand_bytes(Self::NAME_LENGTH);
            let path = name.tempdir_in(parent).doing_to("create a folder in", parent)?.keep();
            match Self::share(&path) {
                // Another judge took it for a stale one, before it was locked.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                lease => return lease.doing_to("lock", &path),
            }
        }
    }

    /// Marks the folder as in use, along with its other users.
    pub fn share(path: &Path) -> io::Result<Self> {
        let lock = File::open(path)?;
        lock.lock_shared()?;
        if path.metadata()?.ino() != lock.metadata()?.ino() {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    /// The folder for its remover alone, unless it is in use.
    pub fn claim(path: &Path) -> Option<Self> {
        let lock = File::open(path).ok()?;
        lock.try_lock().ok()?;
        Some(Self { path: path.to_owned(), _lock: lock })
    }

    /// The folders in `parent` that [`Lease::create`] made. Anything else there is not ours.
    pub fn folders_in(parent: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let is_ours = |entry: &fs::DirEntry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            let random = name.strip_prefix(Self::PREFIX).unwrap_or_default();
            random.len() == Self::NAME_LENGTH
                && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
        };
        entries.filter(is_ours).map(|entry| entry.path())
    }
}

/// One judge's temporary files. They go when it ends, or else when the next judge starts.
pub struct ScratchRoot {
    lease: Lease,
    made: AtomicUsize,
}

impl ScratchRoot {
    pub fn new(parent: &Path) -> Result<Self> {
        Self::remove_stale(parent);
        Ok(Self { lease: Lease::create(parent)?, made: AtomicUsize::new(0) })
    }

    pub fn remove_stale(parent: &Path) {
        for stale in Lease::folders_in(parent).filter_map(|folder| Lease::claim(&folder)) {
            _ = remove_tree(&stale.path);
        }
    }

    /// A path that nothing has yet, and that no sandboxed solution can read.
    pub fn new_path(&self) -> PathBuf {
        self.lease.path.join(self.made.fetch_add(1, Ordering::Relaxed).to_string())
    }

    pub fn new_scratch(&self) -> Result<Scratch> {
        Scratch::create(self.new_path())
    }
}

impl Drop for ScratchRoot {
    fn drop(&mut self) {
        _ = remove_tree(&self.lease.path);
    }
}

/// A working folder for one program at a time.
pub struct Scratch {
    path: PathBuf,
    folder: File,
}

impl Scratch {
    /// At a path that has nothing yet, and whose owner will remove it.
    pub fn create(path: PathBuf) -> Result<Self> {
        let folder = fs::create_dir(&path).and_then(|()| File::open(&path));
        Ok(Self { folder: folder.doing_to("create", &path)?, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn descriptor(&self) -> BorrowedFd<'_> {
        self.folder.as_fd()
    }

    /// Looking is much cheaper than making a new folder, and few programs leave anything.
    pub fn make_empty(&mut self) -> Result<()> {
        if !self.path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            remove_tree(&self.path).doing_to("empty", &self.path)?;
            *self = Self::create(self.path.clone())?;
        }
        Ok(())
    }
}

/// Removes a folder, even if a program left parts of it unreadable or read-only.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            let mut folders = vec![path.to_owned()];
            while let Some(folder) = folders.pop() {
                fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
                let children = fs::read_dir(folder)?.flatten();
                let children = children.filter(|child| child.file_type().is_ok_and(|k| k.is_dir()));
                folders.extend(children.map(|child| child.path()));
            }
            fs::remove_dir_all(path)
        }
        removed => removed,
    }
}
