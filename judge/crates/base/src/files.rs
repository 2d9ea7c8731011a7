//! Writes that a reader sees whole or not at all, whatever stops the judge.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::error::{Context, Result};
use crate::paths::{self, folder_of};

/// Makes the file, and the folders above it. False, with nothing changed, if the name is taken.
pub fn create_new(path: &Path, contents: &[u8]) -> Result<bool> {
    if paths::exists(path) {
        return Ok(false);
    }
    Ok(Pending::write(folder_of(path), contents)?.publish(path)?.is_none())
}

/// Puts `contents` at `path`. A file that was there hands on its permissions.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let file = hidden_file(folder_of(path), contents.as_ref())?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    // Without the sync, a power cut could leave an empty file in the old one's place.
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|refusal| refusal.error)
}

/// A finished file under a hidden name, which is removed unless it is given a real one.
pub struct Pending(NamedTempFile);

impl Pending {
    /// Makes `folder` if it is missing.
    pub fn write(folder: &Path, contents: impl Read) -> Result<Self> {
        fs::create_dir_all(folder).doing_to("make the folder", folder)?;
        hidden_file(folder, contents).map(Self).doing_to("write in", folder)
    }

    /// Gives the file back if the name is taken.
    pub fn publish(self, path: &Path) -> Result<Option<Self>> {
        match self.0.persist_noclobber(path) {
            Ok(_) => Ok(None),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                Ok(Some(Self(refusal.file)))
            }
            Err(refusal) => Err(refusal.error).doing_to("create", path),
        }
    }
}

fn hidden_file(folder: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    // `tempfile` would make the file private, and it should get the permissions of any new file.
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
        let third = Pending::write(folder_of(&path), &b"third"[..]).unwrap();
        assert!(third.publish(&path).unwrap().is_some());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(folder_of(&path).read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn nothing_is_written_through_a_dead_link() {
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
