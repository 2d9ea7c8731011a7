//! Lists folders, leaving out hidden files and those that tools leave behind.

use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};

/// A search refuses a tree with more levels of folders than this.
pub const MAX_DEPTH: usize = 32;
/// A search refuses a tree with more files and folders than this.
pub const MAX_ENTRIES: usize = 500_000;

/// Lists `folder` in natural order, without clutter. A missing folder counts as empty.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match folder.read_dir() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        entries => entries.doing_to("read", folder)?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.push(entry.doing_to("read", folder)?.file_name());
    }
    names.retain(|name| !is_clutter(name));
    names.sort_by(|a, b| alphanumeric_sort::compare_str(a.to_string_lossy(), b.to_string_lossy()));
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

/// Whether an editor, an archiver or a file manager left this, or the user hid it.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX"
}
