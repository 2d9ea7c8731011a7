//! What makes a file a program, and how large its stack is.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use rustix::fs::Access;

/// Whether `path` is a file that the user may run.
pub fn is_program(path: &Path) -> bool {
    rustix::fs::access(path, Access::EXEC_OK).is_ok() && path.is_file()
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// The files that the command `name` may be, given the `folders` of the `PATH`, best first.
pub fn places_of_program(name: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    folders.iter().map(|folder| folder.join(name)).collect()
}

/// Prepares a program that has just been built to use all its memory as stack. Here that needs
/// nothing, since the stack's size is set at each start.
pub fn enlarge_stack(_program: &Path) -> io::Result<()> {
    Ok(())
}
