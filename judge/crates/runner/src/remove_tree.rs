//! Removes a folder that a program has written in.

use std::path::Path;
use std::{fs, io};

use crate::system;

/// Removes a folder, even if parts of it are unreadable or read-only. A missing one is no error.
pub fn remove_tree(path: &Path) -> io::Result<()> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            make_tree_removable(path)?;
            fs::remove_dir_all(path)
        }
        result => result,
    }
}

fn make_tree_removable(root: &Path) -> io::Result<()> {
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        system::files::make_entries_removable(&folder)?;
        for child in fs::read_dir(folder)?.flatten() {
            if child.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(child.path());
            }
        }
    }
    Ok(())
}
