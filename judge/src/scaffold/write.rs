//! Writes that a reader sees whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::TempPath;

use crate::error::{Context, Result};
use crate::paths::folder_of;

/// Makes the file, and the folders above it. False, with nothing changed, if the name is taken.
pub fn create_new(path: &Path, contents: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    Ok(Draft::write(folder_of(path), contents)?.publish(path)?.is_none())
}

/// Makes the file, which holds `old`, end with `addition`. It keeps its permissions, and a link to
/// it stays a link.
pub fn append(path: &Path, old: &[u8], addition: &[u8]) -> Result<()> {
    let real = path.canonicalize().doing_to("read", path)?;
    let permissions = real.metadata().doing_to("read", path)?.permissions();
    if permissions.readonly() {
        return Err(ErrorKind::PermissionDenied).doing_to("write", path);
    }
    let Draft(draft) = Draft::write(folder_of(&real), old.chain(addition))?;
    // Without the sync, a power cut could leave an empty file in the old one's place.
    let ready =
        fs::set_permissions(&draft, permissions).and_then(|()| File::open(&draft)?.sync_all());
    ready.and_then(|()| Ok(draft.persist(&real)?)).doing_to("write", path)
}

/// A finished file under a hidden name, which is removed unless it is given a real one.
pub struct Draft(TempPath);

impl Draft {
    /// Makes `folder` if it is missing.
    pub fn write(folder: &Path, mut contents: impl Read) -> Result<Self> {
        fs::create_dir_all(folder).doing_to("make the folder", folder)?;
        let mut builder = tempfile::Builder::new();
        // The user's umask applies, as to any other new file.
        builder.prefix(".judge-").permissions(Permissions::from_mode(0o666));
        let mut file = builder.tempfile_in(folder).doing_to("write in", folder)?;
        io::copy(&mut contents, file.as_file_mut()).doing_to("write in", folder)?;
        Ok(Self(file.into_temp_path()))
    }

    /// Gives the draft back if the name is taken.
    pub fn publish(self, path: &Path) -> Result<Option<Self>> {
        match self.0.persist_noclobber(path) {
            Ok(()) => Ok(None),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                Ok(Some(Self(refusal.path)))
            }
            Err(refusal) => Err(refusal.error).doing_to("create", path),
        }
    }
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
        assert!(
            Draft::write(folder_of(&path), &b"third"[..])
                .unwrap()
                .publish(&path)
                .unwrap()
                .is_some()
        );
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(folder_of(&path).read_dir().unwrap().count(), 1);
    }

    #[test]
    fn nothing_is_written_through_a_dead_link() {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        std::os::unix::fs::symlink(&target, &link).unwrap();
        assert!(!create_new(&link, b"text").unwrap());
        assert!(!target.exists());
    }
}
