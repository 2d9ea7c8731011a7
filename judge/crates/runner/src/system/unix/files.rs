//! Operations on files and folders.

use std::ffi::OsString;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit};

use crate::system::file_status::FileStatus;

/// Whether any user may make a [`link`].
pub const HAS_LINKS: bool = true;

pub const ROOT_FOLDER: &str = "/";
/// Where the C library keeps POSIX semaphores and shared memory.
pub const SHARED_MEMORY_FOLDER: &str = "/dev/shm";

/// These folders hold programs and their libraries, and tell runtimes about the machine.
pub const SYSTEM_FOLDERS: &[&str] =
    &["/usr", "/lib", "/lib64", "/bin", "/sbin", "/etc", "/proc", "/sys", "/nix", "/gnu"];

pub fn status(path: &Path) -> io::Result<FileStatus> {
    let metadata = path.metadata()?;
    Ok(FileStatus {
        id: metadata.ino(),
        size: metadata.len(),
        modified: (metadata.mtime(), metadata.mtime_nsec()),
        changed: (metadata.ctime(), metadata.ctime_nsec()),
    })
}

/// Waits until the file is on the disk.
pub fn flush_to_disk(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_data()
}

/// Lets the user list `folder` and remove what is directly in it.
pub fn make_entries_removable(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

/// Makes `link` another way to reach the file or folder at `target`.
pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Opens `path` only if it is a regular file itself, and not a link, a pipe or a device.
pub fn open_regular(path: &Path) -> Option<File> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
    if file.metadata().ok()?.is_file() { Some(file) } else { None }
}

pub type FolderHandle = File;

pub fn open_folder(path: &Path) -> io::Result<FolderHandle> {
    File::open(path)
}

/// Waits for a shared lock on a folder, which lasts until the result is dropped. It fails with
/// `NotFound` if the folder was removed or replaced in the meantime.
pub fn lock_folder_shared(path: &Path) -> io::Result<File> {
    let folder = open_folder(path)?;
    folder.lock_shared()?;
    if path.metadata()?.ino() != folder.metadata()?.ino() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(folder)
}

/// Takes an exclusive lock on a folder, unless that would mean waiting.
pub fn try_lock_folder(path: &Path) -> Option<File> {
    let folder = open_folder(path).ok()?;
    folder.try_lock().ok()?;
    Some(folder)
}

/// Decodes a path that another program printed.
pub fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    OsString::from_vec(bytes).into()
}

/// Raises the limit on open files, which is usually only 256 or 1024. Each job and each built
/// program keeps some open.
pub fn raise_open_file_limit() {
    /// macOS grants no more than this.
    const WANTED: u64 = 10_240;
    let limit = rustix::process::getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < WANTED) {
        let current = Some(limit.maximum.map_or(WANTED, |maximum| maximum.min(WANTED)));
        _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
}
