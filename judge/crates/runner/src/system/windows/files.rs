//! Operations on files and folders.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use windows_sys::Win32::Foundation::ERROR_SHARING_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_ADD_FILE, FILE_FLAG_BACKUP_SEMANTICS, FILE_LIST_DIRECTORY, FILE_READ_ATTRIBUTES,
    FILE_SHARE_DELETE, FILE_SHARE_READ,
};

use super::sys;
use crate::system::file_status::FileStatus;

/// Only an administrator or a developer may make a symbolic link.
pub const HAS_LINKS: bool = false;

/// There is no sandbox, so these three name nothing that it would allow.
pub const ROOT_FOLDER: &str = "/";
pub const SHARED_MEMORY_FOLDER: &str = "/dev/shm";
pub const SYSTEM_FOLDERS: &[&str] = &[];

/// Nothing needs an open folder, and holding one could keep its name from being used again.
pub struct FolderHandle;

pub fn open_folder(_path: &Path) -> io::Result<FolderHandle> {
    Ok(FolderHandle)
}

pub fn status(path: &Path) -> io::Result<FileStatus> {
    sys::file_status(&with_access(FILE_READ_ATTRIBUTES).open(path)?)
}

/// Waits until the file is on the disk. Windows does that only for a handle that may write.
pub fn flush_to_disk(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path) {
        Ok(file) => file.sync_data(),
        // The file is read-only, or a virus scanner has it open.
        Err(_) => path.metadata().map(drop),
    }
}

/// Clears the read-only mark of what is directly in `folder`.
pub fn make_entries_removable(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.flatten() {
        let mut permissions = entry.metadata()?.permissions();
        #[expect(clippy::permissions_set_readonly_false, reason = "its warning is about Unix")]
        permissions.set_readonly(false);
        fs::set_permissions(entry.path(), permissions)?;
    }
    Ok(())
}

/// This always fails, as [`HAS_LINKS`] says.
pub fn link(_target: &Path, _link: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Opens `path` only if it is a regular file itself, and not a link or a device.
pub fn open_regular(path: &Path) -> Option<File> {
    if path.symlink_metadata().ok()?.is_file() { File::open(path).ok() } else { None }
}

/// Takes a shared lock on a folder, which lasts until the result is dropped. It fails with
/// `NotFound` if the folder is gone, or is being removed.
///
/// Windows cannot lock a folder. So a shared lock is a handle that may write in it, and an exclusive
/// lock is a handle that tolerates no such other.
pub fn lock_folder_shared(path: &Path) -> io::Result<File> {
    with_access(FILE_ADD_FILE).open(path).map_err(|error| {
        let is_locked = error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32);
        if is_locked { io::ErrorKind::NotFound.into() } else { error }
    })
}

/// Takes an exclusive lock on a folder, unless it is in use.
pub fn try_lock_folder(path: &Path) -> Option<File> {
    with_access(FILE_LIST_DIRECTORY).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path).ok()
}

/// These options open a folder as well as a file.
fn with_access(access: u32) -> OpenOptions {
    let mut options = OpenOptions::new();
    options.access_mode(access).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    options
}

/// Decodes a path that another program printed, in UTF-8 or else in the system's code page.
pub fn path_from_bytes(mut bytes: Vec<u8>) -> PathBuf {
    bytes.pop_if(|last| *last == b'\r');
    match String::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(error) => sys::decode_in_code_page(error.as_bytes()).into(),
    }
}
