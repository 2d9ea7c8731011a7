//! Writes files atomically: a reader sees all of a file or none of it, even if the judge is killed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::{Context, Result};
use crate::paths::{self, folder_of};

/// Creates the file and any missing folders. Returns false, and changes nothing, if `path` exists.
pub fn create_new(path: &Path, contents: &[u8]) -> Result<bool> {
    if paths::exists(path) {
        return Ok(false);
    }
    Ok(PendingFile::write(folder_of(path), contents)?.publish(path)?.is_none())
}

/// Writes `contents` to `path`. If a file was there, the new one gets its permissions.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let file = write_temporary(folder_of(path), contents.as_ref())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    // Without the sync, a power cut could leave an empty file in the old one's place.
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A complete file under a temporary name. It is deleted on drop, unless it has been published.
pub struct PendingFile(NamedTempFile);

impl PendingFile {
    /// Writes `contents` to a hidden file in `folder`, and creates `folder` if it is missing.
    pub fn write(folder: &Path, contents: impl Read) -> Result<Self> {
        fs::create_dir_all(folder).doing_to("make the folder", folder)?;
        write_temporary(folder, contents).map(Self).doing_to("write in", folder)
    }

    /// Renames the file to `path`. If `path` exists, it is left alone and the file is returned.
    pub fn publish(self, path: &Path) -> Result<Option<Self>> {
        match self.0.persist_noclobber(path) {
            Ok(_) => Ok(None),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
                Ok(Some(Self(failure.file)))
            }
            Err(failure) => Err(failure.error).doing_to("create", path),
        }
    }
}

fn write_temporary(folder: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    // `tempfile` would create a private file, but this one needs the usual permissions.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".judge-").make_in(folder, create)?;
    io::copy(&mut contents, file.as_file_mut())?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_made_once_and_then_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/file");
        assert!(create_new(&path, b"first").unwrap());
        assert!(!create_new(&path, b"second").unwrap());
        let third = PendingFile::write(folder_of(&path), &b"third"[..]).unwrap();
        assert!(third.publish(&path).unwrap().is_some());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(folder_of(&path).read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn nothing_is_written_through_a_broken_link() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        std::os::unix::fs::symlink(&target, &link).unwrap();
        assert!(!create_new(&link, b"text").unwrap());
        assert!(!target.exists());
    }

    #[cfg(unix)]
    #[test]
    fn a_replaced_file_keeps_its_permissions() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("private");
        replace(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
        replace(&path, "new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
