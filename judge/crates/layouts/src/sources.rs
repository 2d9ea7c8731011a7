//! Finds solutions and helpers by their names.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::shown;
use model::Source;

use crate::config::{Site, Workspace};
use crate::listing::children;

/// Whether two names are one, with `-` and `_` alike.
pub fn alike(a: impl AsRef<Path>, b: impl AsRef<Path>) -> bool {
    fn folded(name: &Path) -> impl Iterator<Item = u8> {
        let bytes = name.as_os_str().as_encoded_bytes().iter();
        bytes.map(|&byte| if byte == b'-' { b'_' } else { byte })
    }
    folded(a.as_ref()).eq(folded(b.as_ref()))
}

/// The one source file among `files` whose stem is `stem`; failing that, in other capitals, as in
/// `Checker.java`.
pub fn named(workspace: &Workspace, files: &[PathBuf], stem: &Path) -> Result<Option<PathBuf>> {
    let own_stem = |file: &Path| file.file_stem().unwrap_or_default().to_owned();
    let lower = stem.as_os_str().to_ascii_lowercase();
    let near = files.iter().filter(|file| {
        alike(own_stem(file).to_ascii_lowercase(), &lower)
            && workspace.language_of(file).is_some()
            && !file.is_dir()
    });
    let (same, others): (Vec<_>, Vec<_>) = near.partition(|file| alike(own_stem(file), stem));
    let mut matches = if same.is_empty() { others } else { same }.into_iter();
    match (matches.next(), matches.next()) {
        (Some(first), Some(second)) => {
            let both = format!("{} and {} have the same job", shown(first), shown(second));
            Err(Error::new(both).help("rename or move one of them"))
        }
        (first, _) => Ok(first.cloned()),
    }
}

/// The file under `solutions/` for the problem called `name`.
pub fn find_solution(workspace: &Workspace, name: &Path) -> Result<Option<PathBuf>> {
    let mut files = children(&workspace.root.join("solutions"))?;
    for part in name.parent().into_iter().flatten() {
        files.retain(|folder| folder.file_name().is_some_and(|own| alike(own, part)));
        files = files.iter().map(|folder| children(folder)).collect::<Result<Vec<_>>>()?.concat();
    }
    let stem = Path::new(name.file_name().unwrap_or_default());
    named(workspace, &files, stem)
}

/// As [`find_solution`], for a command that needs one.
pub fn solution_of(workspace: &Workspace, name: &Path) -> Result<PathBuf> {
    find_solution(workspace, name)?.ok_or_else(|| {
        let wanted = shown(&workspace.root.join("solutions").join(name));
        Error::new(format!("there is no solution at {wanted}.*")).help(format!(
            "write one, such as {wanted}.rs, or name one with --solution or in problem.toml"
        ))
    })
}

/// A solution that the user named.
pub fn given(workspace: &Workspace, path: &Path, site: Option<&Site>) -> Result<Source> {
    if !path.is_file() {
        return Err(missing(path, "no such source file"));
    }
    workspace.source(path, site)
}

/// An error for a path that does not exist, offering a neighbour with a similar name.
pub fn missing(path: &Path, fault: &str) -> Error {
    let neighbours = children(base::paths::folder_of(path)).unwrap_or_default();
    let names = neighbours.iter().filter_map(|neighbour| neighbour.file_name()?.to_str());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Error::at(path, fault).help("check the path").suggest(&name, names)
}
