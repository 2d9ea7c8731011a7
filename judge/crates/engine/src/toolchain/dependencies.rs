//! Works out which files and folders a finished build depends on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base::paths::folder_of;

use super::depfile;
use super::placeholders::uses;
use super::recipe::Recipe;

/// The files that the build read besides its source, if they can be known.
pub fn files_read(recipe: &Recipe, depfile_path: &Path) -> Option<Vec<PathBuf>> {
    let mut files = if uses(&recipe.language.build, "{depfile}") {
        match recipe.other_sources().len() {
            0 => depfile::read(depfile_path)?,
            others => depfile::read_all(folder_of(depfile_path), others + 1)?,
        }
    } else if recipe.main_file.class.is_some() || uses(&recipe.language.run, "{source}") {
        Vec::new()
    } else {
        recipe.main_file.imports()
    };
    files.extend_from_slice(recipe.source.files());
    files.retain(|file| *file != recipe.source.path);
    // A build script is an input like any other.
    let arguments = recipe.language.build.iter().skip(1).map(PathBuf::from);
    files.extend(arguments.filter(|argument| argument.is_absolute() && argument.is_file()));
    Some(files)
}

/// The folders in which the compiler looks for files before it looks in the system's.
pub fn search_folders(recipe: &Recipe, read: &[PathBuf]) -> Vec<PathBuf> {
    let mut given = vec![folder_of(recipe.path())];
    if uses(&recipe.language.build, "{include}") {
        given.extend(recipe.language.include.iter().map(PathBuf::as_path));
    }
    let install_folders =
        Vec::from_iter(recipe.tools.values().flat_map(|tool| &tool.install_folders));
    let is_user_file = |file: &&PathBuf| {
        given.iter().any(|folder| file.starts_with(folder))
            || !install_folders.iter().any(|folder| file.starts_with(folder))
    };
    // A header's own includes are looked for beside it first.
    let beside = read.iter().filter(is_user_file).map(|file| folder_of(file));
    let all: BTreeSet<&Path> = given.iter().copied().chain(beside).collect();
    all.into_iter().map(Path::to_owned).collect()
}
