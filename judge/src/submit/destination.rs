//! Where a submission goes, as `-o` says.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths;
use layouts::is_package;

use super::draft::Draft;
use super::submission::Submission;

/// The folder of a workspace in which submissions are written by default.
pub const FOLDER: &str = "submissions";

#[derive(Clone)]
pub enum Destination {
    /// The file goes to `submissions/` in the problem's workspace.
    Workspace,
    Folder(PathBuf),
    File(PathBuf),
    StandardOutput,
}

impl Destination {
    /// Reads the argument of `-o`, for a command with `count` targets.
    pub fn named(argument: &Path, count: usize) -> Result<Self> {
        let path = paths::absolute(argument);
        let has_slash = argument.to_string_lossy().ends_with(std::path::is_separator);
        let could_be_folder = count > 1 && !path.exists() && path.extension().is_none();
        let destination = if argument.as_os_str() == "-" {
            Self::StandardOutput
        } else if has_slash || could_be_folder || path.is_dir() {
            return Ok(Self::Folder(path));
        } else {
            Self::File(path)
        };
        if count > 1 {
            let error = Error::new(format!("-o names one file, and there are {count} problems"));
            return Err(error.help("name a folder, as in `-o out/`"));
        }
        Ok(destination)
    }

    pub(super) fn path(&self, submission: &Submission<'_>, draft: &Draft) -> Option<PathBuf> {
        // Sources that share a stem are named by their paths, extension and all.
        let extension = format!(".{}", draft.extension());
        let problem = &submission.request.problem;
        let stem = problem.name.strip_suffix(&extension).filter(|_| problem.path.is_file());
        let name = format!("{}{extension}", stem.unwrap_or(&problem.name));
        match self {
            Self::Workspace => Some(submission.workspace.root.join(FOLDER).join(name)),
            Self::Folder(folder) => Some(folder.join(name)),
            Self::File(path) => Some(path.clone()),
            Self::StandardOutput => None,
        }
    }
}

/// Whether `path` is in the `submissions/` of a package, which holds the package's own solutions.
pub(super) fn is_among_package_submissions(submission: &Submission<'_>, path: &Path) -> bool {
    path.starts_with(submission.workspace.root.join(FOLDER))
        && is_package(&submission.workspace.root)
}
