//! Finds solutions and helpers by their names.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use base::error::{Error, Result};
use base::paths::display_path;
use base::threads::lock;
use model::Source;

use crate::config::{Site, Workspace};
use crate::listing::children;

/// Whether two names are equal, treating `-` and `_` as the same.
pub fn names_match(a: impl AsRef<Path>, b: impl AsRef<Path>) -> bool {
    fn normalised(name: &Path) -> impl Iterator<Item = u8> {
        let bytes = name.as_os_str().as_encoded_bytes().iter();
        bytes.map(|&byte| if byte == b'-' { b'_' } else { byte })
    }
    normalised(a.as_ref()).eq(normalised(b.as_ref()))
}

/// Finds the source file among `files` whose stem is `stem`. If none matches exactly, case is
/// ignored, as for `Checker.java`. Two matches are an error, unless one gives way.
pub fn find_by_stem(
    workspace: &Workspace,
    files: &[PathBuf],
    stem: &Path,
) -> Result<Option<PathBuf>> {
    let own_stem = |file: &Path| file.file_stem().unwrap_or_default().to_owned();
    let lowercase_stem = stem.as_os_str().to_ascii_lowercase();
    let candidates = files.iter().filter(|file| {
        names_match(own_stem(file).to_ascii_lowercase(), &lowercase_stem)
            && workspace.language_of(file).is_some()
            && !file.is_dir()
    });
    let mut candidates = Vec::from_iter(candidates);
    workspace.drop_secondary(&mut candidates);
    let (exact, inexact): (Vec<_>, Vec<_>) =
        candidates.into_iter().partition(|file| names_match(own_stem(file), stem));
    let matches = if exact.is_empty() { inexact } else { exact };
    match matches[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.clone())),
        [first, second, ..] => {
            let message =
                format!("{} and {} have the same job", display_path(first), display_path(second));
            Err(Error::new(message).help("rename or move one of them"))
        }
    }
}

/// Finds the file under `solutions/` for the problem called `name`.
pub fn find_solution(workspace: &Workspace, name: &Path) -> Result<Option<PathBuf>> {
    SolutionIndex::default().find(workspace, name)
}

/// Finds the solutions of many problems. It lists each folder once, and sees no later change.
#[derive(Debug, Default)]
pub(crate) struct SolutionIndex {
    folders: Mutex<HashMap<PathBuf, EntriesByStem>>,
}

/// The keys come from [`stem_key`].
type EntriesByStem = HashMap<Vec<u8>, Vec<PathBuf>>;

impl SolutionIndex {
    /// Finds the file under `solutions/` for the problem called `name`.
    pub fn find(&self, workspace: &Workspace, name: &Path) -> Result<Option<PathBuf>> {
        let mut folders = vec![workspace.root.join("solutions")];
        for part in name.parent().into_iter().flatten() {
            folders = self.entries_like(&folders, Path::new(part).file_stem().unwrap_or(part))?;
            folders.retain(|folder| folder.file_name().is_some_and(|own| names_match(own, part)));
        }
        let stem = name.file_name().unwrap_or_default();
        find_by_stem(workspace, &self.entries_like(&folders, stem)?, Path::new(stem))
    }

    /// Like [`Self::find`], but a missing solution is an error.
    pub fn require(&self, workspace: &Workspace, name: &Path) -> Result<PathBuf> {
        self.find(workspace, name)?.ok_or_else(|| {
            let wanted = display_path(&workspace.root.join("solutions").join(name));
            Error::new(format!("there is no solution at {wanted}.*")).help(format!(
                "write one, such as {wanted}.rs, or name one with --solution or in problem.toml"
            ))
        })
    }

    /// The entries of `folders` whose stem is `stem`, ignoring case and treating `-` as `_`.
    fn entries_like(&self, folders: &[PathBuf], stem: &OsStr) -> Result<Vec<PathBuf>> {
        let mut listed = lock(&self.folders);
        let mut found = Vec::new();
        for folder in folders {
            if !listed.contains_key(folder) {
                let mut entries = EntriesByStem::new();
                for entry in children(folder)? {
                    let key = stem_key(entry.file_stem().unwrap_or_default());
                    entries.entry(key).or_default().push(entry);
                }
                listed.insert(folder.clone(), entries);
            }
            found.extend(listed[folder].get(&stem_key(stem)).into_iter().flatten().cloned());
        }
        Ok(found)
    }
}

fn stem_key(stem: &OsStr) -> Vec<u8> {
    let bytes = stem.as_encoded_bytes().iter();
    bytes.map(|&byte| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() }).collect()
}

/// Loads a solution whose path the user gave.
pub fn load_source(workspace: &Workspace, path: &Path, site: Option<&Site>) -> Result<Source> {
    if !path.is_file() {
        return Err(not_found_error(path, "no such source file"));
    }
    workspace.source(path, site)
}

/// Makes the error for a path that does not exist, and suggests a similar name from its folder.
pub fn not_found_error(path: &Path, message: &str) -> Error {
    let neighbours = children(base::paths::folder_of(path)).unwrap_or_default();
    let names = neighbours.iter().filter_map(|neighbour| neighbour.file_name()?.to_str());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Error::at(path, message).help("check the path").suggest(&name, names)
}
