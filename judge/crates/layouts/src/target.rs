//! A problem that is found and not yet read, and what the user calls it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::{escape, paths};

use crate::config::Workspace;

#[derive(Clone, Debug)]
pub struct Target {
    pub workspace: Arc<Workspace>,
    /// The problem's folder, or a loose source file.
    pub path: PathBuf,
    /// The solution through which the user named the problem.
    pub source: Option<PathBuf>,
    pub(crate) kind: TargetKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetKind {
    Folder,
    /// A source file that belongs to no problem.
    LooseSource,
}

impl Target {
    pub fn name(&self) -> String {
        let name = match self.kind {
            TargetKind::Folder => self.path_in_workspace().as_os_str(),
            TargetKind::LooseSource => self.path.file_stem().unwrap_or_default(),
        };
        escape::line(name.as_encoded_bytes())
    }

    /// The folder's path under `problems/`, or else its own name.
    pub(crate) fn path_in_workspace(&self) -> &Path {
        self.under_problems().unwrap_or(Path::new(self.path.file_name().unwrap_or_default()))
    }

    fn under_problems(&self) -> Option<&Path> {
        let name = self.path.strip_prefix(self.workspace.root.join("problems")).ok();
        name.filter(|name| !name.as_os_str().is_empty())
    }

    /// What to type in the current folder to name this target again.
    pub(crate) fn argument(&self) -> String {
        let is_here = self.workspace.root == home_root();
        let name = self.under_problems().filter(|_| is_here && self.kind == TargetKind::Folder);
        let path = paths::relative(self.source.as_ref().unwrap_or(&self.path));
        let name = name.filter(|_| self.source.is_none());
        // A problem's name is tried before a path, so a path must not read as one.
        let reads_as_name =
            name.is_none() && is_name(path) && home_root().join("problems").join(path).is_dir();
        let argument = name.unwrap_or(path).to_string_lossy();
        if reads_as_name || argument.starts_with('-') {
            self.path_from_here()
        } else {
            argument.into_owned()
        }
    }

    fn path_from_here(&self) -> String {
        let path = paths::relative(self.source.as_ref().unwrap_or(&self.path));
        Path::new(".").join(path).to_string_lossy().into_owned()
    }
}

/// Whether `argument` could be a path under `problems/`.
pub(crate) fn is_name(argument: &Path) -> bool {
    argument.components().all(|part| matches!(part, std::path::Component::Normal(_)))
}

/// The root of the workspace that the user is in.
pub(crate) fn home_root() -> &'static Path {
    Workspace::root_above(paths::current()).unwrap_or(paths::current())
}
