//! Converts paths between their absolute form and the form that the user would type.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{LazyLock, PoisonError, RwLock};

use crate::escape;

/// The current folder. `-C` is applied before anything asks for it, and nothing changes it later.
static CURRENT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::current_dir().unwrap_or_default();
    // Windows keeps the folder as it was typed, which may be by a short name or in another case.
    if cfg!(windows) { folder.real_path().unwrap_or(folder) } else { folder }
});

/// Each folder into which an archive was unpacked, with the archive.
static UNPACKED: RwLock<BTreeMap<PathBuf, PathBuf>> = RwLock::new(BTreeMap::new());

/// From now on, the paths in `folder` are shown as if they lay in `archive`.
pub fn show_as(folder: &Path, archive: &Path) {
    let mut unpacked = UNPACKED.write().unwrap_or_else(PoisonError::into_inner);
    unpacked.insert(folder.to_owned(), archive.to_owned());
}

/// The path by which the user knows `path`.
pub fn shown(path: &Path) -> Cow<'_, Path> {
    let unpacked = UNPACKED.read().unwrap_or_else(PoisonError::into_inner);
    let in_archive = unpacked.iter().find_map(|(folder, archive)| {
        Some(archive.iter().chain(path.strip_prefix(folder).ok()?).collect())
    });
    in_archive.map_or(Cow::Borrowed(path), Cow::Owned)
}

pub fn current() -> &'static Path {
    &CURRENT
}

/// Makes `path` relative to the current folder if it lies inside it, unless that is the root.
pub fn relative(path: &Path) -> &Path {
    match path.strip_prefix(current()) {
        Ok(rest) if rest.as_os_str().is_empty() => Path::new("."),
        Ok(rest) if current().parent().is_some() => rest,
        _ => path,
    }
}

/// Formats `path` for a message: relative where possible, and safe to print.
pub fn display_path(path: &Path) -> String {
    escape::line(&bytes_with_slashes(relative(&shown(path))))
}

/// Shortens the paths in another program's message, as [`display_path`] would.
pub fn shorten_paths_in(message: &str) -> String {
    match current().to_str() {
        Some(folder) if folder.len() > 1 => {
            message.replace(&format!("{folder}{MAIN_SEPARATOR}"), "")
        }
        _ => message.to_owned(),
    }
}

/// Makes `path` absolute and resolves `..`. A link in its last part is not followed, so that a
/// linked file or folder keeps the name and the neighbours that the user gave it.
pub fn absolute(path: &Path) -> PathBuf {
    let path = current().join(path);
    // Where names ignore case, the one on the disk is needed, since it may name a problem.
    if cfg!(any(windows, target_os = "macos"))
        && !path.is_symlink()
        && let Ok(real) = path.real_path()
    {
        return real;
    }
    let resolved = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => parent.real_path().map(|parent| parent.join(name)),
        _ => path.real_path(),
    };
    resolved.unwrap_or(path)
}

/// Whether anything is at `path`. A broken link counts, so that it is reported and not skipped.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether `name` is a bare file name, with no folder in it.
pub fn is_file_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}

/// The judge calls this in place of `canonicalize`, whose `\\?\` on Windows most compilers refuse.
pub trait RealPath {
    /// The absolute path, with every link resolved.
    fn real_path(&self) -> io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> io::Result<PathBuf> {
        #[cfg(windows)]
        use dunce::canonicalize;
        #[cfg(not(windows))]
        use std::fs::canonicalize;
        canonicalize(self)
    }
}

/// The bytes of `path`, with `/` between its parts on every system.
pub fn bytes_with_slashes(path: &Path) -> Cow<'_, [u8]> {
    let bytes = path.as_os_str().as_encoded_bytes();
    if MAIN_SEPARATOR == '/' {
        return bytes.into();
    }
    bytes.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect()
}

/// The text of `path`, with `/` between its parts on every system.
pub fn with_slashes(path: &Path) -> String {
    String::from_utf8_lossy(&bytes_with_slashes(path)).into_owned()
}

/// The names in `path`, without its root or its drive.
pub fn names_in(path: &Path) -> impl Iterator<Item = &OsStr> {
    let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
    names.map(Component::as_os_str)
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
