//! Replaces a file in one step.

use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::paths::folder_of;

/// A reader of `path` sees the old text or the new, whatever stops the judge.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    let usual_permissions = Permissions::from_mode(0o666);
    let mut file = builder.permissions(usual_permissions).tempfile_in(folder_of(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}
