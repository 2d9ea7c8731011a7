//! A problem that has been found but not yet read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::RealPath;
use base::{escape, paths};
use model::{CaseSearch, Rules};

use crate::cases::beside::Neighbours;
use crate::cases::listings::Listings;
use crate::cases::search::{self, FoundCases};
use crate::config::Workspace;
use crate::sources::SolutionIndex;

#[derive(Clone, Debug)]
pub struct Target {
    pub workspace: Arc<Workspace>,
    /// The problem's folder, or a loose source file.
    pub path: PathBuf,
    /// The solution through which the user named the problem.
    pub source: Option<PathBuf>,
    pub(crate) kind: TargetKind,
    /// The targets of one finder share this.
    pub(crate) shared: Arc<Shared>,
}

/// What a finder knows for all its targets.
#[derive(Debug, Default)]
pub(crate) struct Shared {
    pub solutions: SolutionIndex,
    pub listings: Listings,
    /// The folder of `--find-cases`.
    pub find_cases: Option<PathBuf>,
}

impl Shared {
    /// The folder of `--find-cases`, or else that of the setting.
    pub fn case_search_folder<'a>(&'a self, workspace: &'a Workspace) -> Option<&'a Path> {
        self.find_cases.as_deref().or(workspace.find_cases.as_deref())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TargetKind {
    Folder,
    /// A source file that belongs to no problem.
    LooseSource,
    /// Such a file in a folder that the user named. Its name tells it from the others there.
    ListedSource {
        name: PathBuf,
    },
}

impl Target {
    pub fn name(&self) -> String {
        let name = match &self.kind {
            TargetKind::Folder => self.path_in_workspace(),
            TargetKind::LooseSource => Path::new(self.path.file_stem().unwrap_or_default()),
            TargetKind::ListedSource { name } => Path::new(name),
        };
        escape::line(&paths::bytes_with_slashes(name))
    }

    pub(crate) fn neighbours(&self) -> Result<Arc<Neighbours>> {
        self.shared.listings.neighbours(paths::folder_of(&self.path), &self.workspace)
    }

    pub(crate) fn case_search_folder(&self) -> Option<&Path> {
        self.shared.case_search_folder(&self.workspace)
    }

    /// Searches that folder, if there is one, for the cases of `source`. There may be none.
    pub(crate) fn cases_apart(
        &self,
        source: &Path,
        rules: &Arc<Rules>,
    ) -> Result<Option<(FoundCases, Option<CaseSearch>)>> {
        let Some(folder) = self.case_search_folder() else { return Ok(None) };
        let listings = &self.shared.listings;
        let list = |folder: &Path| listings.neighbours(folder, &self.workspace);
        let (mut found, search) = match listings.case_index(folder)?.files_of(source, &list) {
            Ok((own, matched_by)) => {
                let found = search::among(folder, own, rules);
                let cases = found.cases.iter().flatten();
                let inputs = Vec::from_iter(cases.filter_map(|it| Some(it.input.path()?.into())));
                let search = CaseSearch { source: source.to_owned(), matched_by, inputs };
                (found, Some(search).filter(|search| !search.inputs.is_empty()))
            }
            Err(error) => (FoundCases::of(Err(error)), None),
        };
        found.hidden_paths.extend(folder.real_path());
        Ok(Some((found, search)))
    }

    /// The error for a search that found nothing, if there was a search.
    pub(crate) fn nothing_found_error(&self, source: &Path) -> Option<Error> {
        let folder = paths::display_path(self.case_search_folder()?);
        let error = Error::at(source, format!("no case in {folder} bears its name or its number"));
        Some(error.help("--cases takes all the cases in a folder, whatever their names"))
    }

    /// The folder's path under `problems/`, or else its own name.
    pub(crate) fn path_in_workspace(&self) -> &Path {
        self.under_problems().unwrap_or(Path::new(self.path.file_name().unwrap_or_default()))
    }

    fn under_problems(&self) -> Option<&Path> {
        let name = self.path.strip_prefix(self.workspace.root.join("problems")).ok();
        name.filter(|name| !name.as_os_str().is_empty())
    }

    /// Returns the command-line argument that names this target from the current folder.
    pub(crate) fn argument(&self) -> String {
        let path = paths::shown(self.source.as_ref().unwrap_or(&self.path));
        let path = paths::relative(&path);
        let (argument, is_ambiguous) = match self.name_in_current_workspace() {
            Some(name) => (name, false),
            // A problem's name is tried before a path, so a path must not look like one.
            None => (path, names_a_problem_folder(path)),
        };
        let argument = paths::with_slashes(argument);
        if is_ambiguous || argument.starts_with('-') {
            paths::with_slashes(&Path::new(".").join(path))
        } else {
            argument
        }
    }

    /// Returns the problem's name, if that alone is enough to find this target again.
    fn name_in_current_workspace(&self) -> Option<&Path> {
        let is_current = self.workspace.root == current_workspace_root();
        if is_current && self.kind == TargetKind::Folder && self.source.is_none() {
            self.under_problems()
        } else {
            None
        }
    }
}

fn names_a_problem_folder(argument: &Path) -> bool {
    could_be_name(argument) && current_workspace_root().join("problems").join(argument).is_dir()
}

/// Whether `argument` could be a path under `problems/`.
pub(crate) fn could_be_name(argument: &Path) -> bool {
    argument.components().all(|part| matches!(part, std::path::Component::Normal(_)))
}

/// The root of the workspace that the user is in.
pub(crate) fn current_workspace_root() -> &'static Path {
    Workspace::root_above(paths::current()).unwrap_or(paths::current())
}
