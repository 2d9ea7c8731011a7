//! Loads the solutions under `alternatives/`, each with the verdict that its folder declares.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use model::{Expectation, Skipped, Solution, is_header};

use crate::config::{Site, Workspace};
use crate::listing::children;
use crate::misnamed::{broken_links, is_note};

pub const FOLDER: &str = "alternatives";

/// Returns the alternatives of the `problem` folder, and adds those that cannot run to `skipped`.
pub fn read(
    workspace: &Workspace,
    problem: &Path,
    site: Option<&Site>,
    skipped: &mut Vec<Skipped>,
) -> Result<Vec<Solution>> {
    let folder = problem.join(FOLDER);
    let declared = Expectation::FOLDERS.map(|expectation| expectation.folder);
    let verdict_folders = children(&folder)?;
    skipped.extend(broken_links(verdict_folders.iter().chain([&folder])));
    for child in verdict_folders {
        let name = child.file_name().unwrap_or_default().to_string_lossy();
        let is_solution = workspace.language_of(&child).is_some_and(|it| !it.secondary);
        let holds_solutions = child.is_dir() || is_solution;
        if holds_solutions && !declared.contains(&&*name) {
            let message = "an alternative belongs in a folder that names its verdict";
            return Err(Error::at(&child, message).suggest(&name, declared));
        }
    }
    let mut solutions = Vec::new();
    for expectation in Expectation::FOLDERS {
        for path in children(&folder.join(expectation.folder))? {
            if path.is_dir() && !path.ends_with("__pycache__") {
                skipped.push(Skipped::part(path, "an alternative is one source file"));
            } else if workspace.language_of(&path).is_some() {
                solutions.push(Solution::expecting(workspace.source(&path, site)?, expectation));
            } else if is_source(&path) {
                skipped.push(Skipped::part(path, "no language has its extension"));
            }
        }
    }
    Ok(solutions)
}

/// Reports each of a problem's `files` that is laid out like `alternatives/` but has another name.
pub fn misplaced(files: &[PathBuf]) -> impl Iterator<Item = Skipped> {
    let holds_verdicts = |folder: &&PathBuf| {
        let is_known = [FOLDER, "cases"].iter().any(|name| folder.ends_with(name));
        !is_known
            && Expectation::FOLDERS
                .iter()
                .any(|expectation| folder.join(expectation.folder).is_dir())
    };
    let reason = format!("other solutions belong in {FOLDER}/");
    files.iter().filter(holds_verdicts).map(move |folder| Skipped::part(folder.clone(), &reason))
}

/// Whether `file` could be a source file, and is not a header, a note, a backup or an executable.
fn is_source(file: &Path) -> bool {
    let is_backup = file.as_os_str().as_encoded_bytes().ends_with(b"~");
    file.extension().is_some() && !is_backup && !is_header(file) && !is_note(file)
}
