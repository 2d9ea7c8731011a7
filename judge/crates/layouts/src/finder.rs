//! Finds the problems that a name, a folder or a source file stands for.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, display_path};
use model::{Bytes, LoadFailure};

use crate::config::{PROBLEM_FILE, ProblemFile, Workspace};
use crate::loaded_problem::Detection;
use crate::loose;
use crate::loose_sources::{self, Reach};
use crate::scan::{Scan, problems_in, scan};
use crate::sources::{self, names_match};
use crate::table::{detect_folder, is_problem};
use crate::target::{Shared, Target, TargetKind, could_be_name, current_workspace_root};

const NEW_PROBLEM_HELP: &str = "start one with `judge new NAME` or `judge listen`";
const LAYOUT_HELP: &str = "a problem's folder has cases/, problem.toml or problem.yaml in it";
const SOURCE_CASES_HELP: &str = "put NAME.in and NAME.out beside each source, or use \
                                 `--find-cases .` to search for them by name or problem number";

/// A target, or the failure of a name that matches none.
pub type TargetResult = Result<Target, LoadFailure>;

/// Unpacks a zip into a cache of the given size, and returns the folder.
pub type Unpack = fn(&Path, Bytes) -> Result<PathBuf>;

/// Looks for targets from the current folder. It takes a new finder to see a new solution.
pub struct Finder {
    /// The workspace that the user is in.
    pub workspace: Arc<Workspace>,
    shared: Arc<Shared>,
    unpack: Unpack,
    /// The sources that were passed over in the folders named so far.
    without_cases: RefCell<Vec<PathBuf>>,
}

impl Finder {
    pub fn new(unpack: Unpack) -> Result<Self> {
        let workspace = Arc::new(Workspace::open(current_workspace_root())?);
        Ok(Self { workspace, shared: Arc::default(), unpack, without_cases: RefCell::default() })
    }

    /// Has each target look for its cases in `folder`, as `--find-cases` asks.
    #[must_use]
    pub fn finding_cases_in(self, folder: Option<&Path>) -> Self {
        let shared = Shared { find_cases: folder.map(paths::absolute), ..Shared::default() };
        Self { shared: Arc::new(shared), ..self }
    }

    /// The sources that are no targets, though their folder was named, because they have no cases.
    pub fn sources_without_cases(&self) -> Vec<PathBuf> {
        self.without_cases.borrow().clone()
    }

    /// Returns the problem that the user is in, else that of `solution`, else every problem.
    /// Where there is no problem, it returns the sources that have cases.
    pub fn default_targets(&self, solution: Option<&Path>) -> Result<Vec<Target>> {
        if let Some(folder) = enclosing_problem(&self.workspace, paths::current()) {
            return Ok(vec![self.folder_target(&self.workspace, folder, None)]);
        }
        let problems = self.workspace.root.join("problems");
        let folders = problems_in(&problems)?;
        if let Some(solution) = solution
            && folders.len() != 1
        {
            return self.find(solution);
        }
        if folders.is_empty() {
            // Only a folder that is set up for the judge is searched in depth unasked.
            let is_set_up = self.shared.find_cases.is_some()
                || Workspace::root_above(paths::current()).is_some();
            let reach = if is_set_up { Reach::WholeTree } else { Reach::FolderOnly };
            let sources = self.source_targets(&self.workspace, paths::current(), reach)?;
            if !sources.is_empty() {
                return Ok(sources);
            }
            if !problems.exists() && !self.sources_without_cases().is_empty() {
                let error = Error::new("no problems here, and no source with cases");
                return Err(error.help(SOURCE_CASES_HELP));
            }
        }
        self.targets_of(&folders)
    }

    /// Finds a file that looks like part of a problem, but that a run of every problem would miss.
    pub fn stray_file(&self) -> Option<PathBuf> {
        if enclosing_problem(&self.workspace, paths::current()).is_some() {
            return None;
        }
        scan(&self.workspace.root.join("problems")).ok()?.misplaced_file
    }

    pub fn all_problems(&self) -> Result<Vec<Target>> {
        self.targets_of(&problems_in(&self.workspace.root.join("problems"))?)
    }

    /// Makes a target of each of the workspace's problem `folders`. An empty list is an error.
    fn targets_of(&self, folders: &[PathBuf]) -> Result<Vec<Target>> {
        if folders.is_empty() {
            let error = Error::at(&self.workspace.root.join("problems"), "no problems here");
            return Err(error.help(format!("{NEW_PROBLEM_HELP}; or name a source file to judge")));
        }
        Ok(folders.iter().map(|folder| self.folder_target(&self.workspace, folder, None)).collect())
    }

    /// Finds each problem that `names` refer to, once. A name that fails affects no other.
    pub fn find_each(&self, names: &[PathBuf]) -> Vec<TargetResult> {
        let mut all = Vec::new();
        let mut seen = HashSet::new();
        for name in names {
            match self.find(name) {
                Ok(mut targets) => {
                    targets.retain(|new| seen.insert((new.path.clone(), new.source.clone())));
                    all.extend(targets.into_iter().map(Ok));
                }
                Err(error) => all.push(Err(LoadFailure { name: display_path(name), error })),
            }
        }
        all
    }

    /// Finds one problem, or all those in a folder. The result is never empty.
    fn find(&self, argument: &Path) -> Result<Vec<Target>> {
        let problems = self.workspace.root.join("problems");
        let could_be_name = could_be_name(argument);
        if argument.as_os_str().is_empty() {
            return Err(Error::new("a target is empty"));
        }
        if could_be_name
            && let Ok(targets) = self.targets_in_folder(&self.workspace, &problems.join(argument))
        {
            return Ok(targets);
        }
        let path = paths::absolute(argument);
        if let Some(zip) = path.ancestors().find(|path| is_zip(path)) {
            return self.targets_in_zip(zip, &path);
        }
        if path.exists() {
            let workspace = self.workspace_of(&path)?;
            return if path.is_dir() {
                self.targets_in_folder(&workspace, &path)
            } else {
                Ok(vec![self.source_target(&workspace, path)?])
            };
        }
        if could_be_name && problems.join(argument).is_dir() {
            return self.targets_in_folder(&self.workspace, &problems.join(argument));
        }
        if !could_be_name || self.workspace.language_of(argument).is_some() {
            return Err(sources::not_found_error(&path, "no such file or folder"));
        }
        self.find_by_similar_name(argument)
    }

    /// Finds the problems at `path`, which is `zip` itself or goes on into it as into a folder.
    fn targets_in_zip(&self, zip: &Path, path: &Path) -> Result<Vec<Target>> {
        let workspace = self.workspace_of(zip)?;
        let folder = (self.unpack)(zip, workspace.cache_size)?;
        paths::show_as(&folder, zip);
        let real = PathBuf::from_iter(folder.iter().chain(path.iter().skip(zip.iter().count())));
        if real.is_file() {
            Ok(vec![self.source_target(&workspace, real)?])
        } else if real.is_dir() {
            self.targets_in_folder(&workspace, &real)
        } else {
            Err(Error::at(path, "the zip has no such file or folder"))
        }
    }

    /// Finds the problems whose names differ from `name` only in `-` and `_`.
    fn find_by_similar_name(&self, name: &Path) -> Result<Vec<Target>> {
        let problems = self.workspace.root.join("problems");
        let (named, others): (Vec<_>, Vec<_>) = problems_in(&problems)?
            .iter()
            .map(|folder| self.folder_target(&self.workspace, folder, None))
            .partition(|target| names_match(target.path_in_workspace(), name));
        if !named.is_empty() {
            return Ok(named);
        }
        let word = display_path(name);
        let names = Vec::from_iter(others.iter().map(Target::name));
        let error = Error::new(format!("no problem `{word}` in {}/", display_path(&problems)));
        if names.is_empty() {
            return Err(error.help(NEW_PROBLEM_HELP));
        }
        Err(error.suggest(&word, names.iter().map(String::as_str)))
    }

    /// Finds the one problem that `argument` refers to. A folder of several is an error.
    pub fn find_one(&self, argument: &Path) -> Result<Target> {
        let mut targets = self.find(argument)?;
        if targets.len() > 1 {
            let error = Error::at(argument, format!("this holds {} problems", targets.len()));
            return Err(
                error.help(format!("name one of them, such as `{}`", targets[0].argument()))
            );
        }
        Ok(targets.remove(0))
    }

    fn workspace_of(&self, path: &Path) -> Result<Arc<Workspace>> {
        match Workspace::root_above(path) {
            Some(root) if root != self.workspace.root => Ok(Arc::new(Workspace::open(root)?)),
            _ => Ok(Arc::clone(&self.workspace)),
        }
    }

    fn folder_target(
        &self,
        workspace: &Arc<Workspace>,
        folder: &Path,
        source: Option<PathBuf>,
    ) -> Target {
        let workspace = Arc::clone(workspace);
        let shared = Arc::clone(&self.shared);
        Target { workspace, path: folder.to_owned(), source, kind: TargetKind::Folder, shared }
    }

    fn targets_in_folder(&self, workspace: &Arc<Workspace>, folder: &Path) -> Result<Vec<Target>> {
        let problems = folder.join("problems");
        let top = if problems.is_dir() && !is_problem(folder) { &problems } else { folder };
        let Scan { problems: mut folders, misplaced_file } = scan(top)?;
        folders.retain(|folder| !self.is_for_many_problems(workspace, folder));
        if folders.is_empty() {
            if !folder.starts_with(workspace.root.join("problems")) {
                let sources = self.source_targets(workspace, folder, Reach::WholeTree)?;
                if !sources.is_empty() {
                    return Ok(sources);
                }
            }
            let help = match misplaced_file {
                _ if !self.sources_without_cases().is_empty() => {
                    format!("{LAYOUT_HELP}; or {SOURCE_CASES_HELP}")
                }
                Some(file) => format!("{LAYOUT_HELP}, and {} is none", display_path(&file)),
                None => LAYOUT_HELP.to_owned(),
            };
            return Err(Error::at(
                folder,
                "this folder is not a problem, and holds no problems and no source with cases",
            )
            .help(help));
        }
        Ok(folders.iter().map(|folder| self.folder_target(workspace, folder, None)).collect())
    }

    /// Whether `folder` only seems to be one problem, because it has a `cases/`.
    fn is_for_many_problems(&self, workspace: &Workspace, folder: &Path) -> bool {
        if folder.starts_with(workspace.root.join("problems"))
            || detect_folder(folder) != Detection::Plausible
        {
            return false;
        }
        let searched = self.shared.case_search_folder(workspace);
        let neighbours = self.shared.listings.neighbours(folder, workspace);
        searched.is_some_and(|searched| searched.starts_with(folder.join("cases")))
            || neighbours.is_ok_and(|neighbours| neighbours.stems_with_inputs() > 1)
    }

    /// Makes a target of each source under `folder` that has cases.
    fn source_targets(
        &self,
        workspace: &Arc<Workspace>,
        folder: &Path,
        reach: Reach,
    ) -> Result<Vec<Target>> {
        let mut targets = Vec::new();
        for (path, own) in loose_sources::list(folder, reach, workspace, &self.shared.listings)? {
            let target = self.loose_target(own, path);
            if loose::has_cases(&target)? {
                targets.push(target);
            } else {
                self.without_cases.borrow_mut().push(target.path);
            }
        }
        let paths = Vec::from_iter(targets.iter().map(|target| &*target.path));
        for (name, target) in loose_sources::names(folder, &paths).into_iter().zip(&mut targets) {
            target.kind = TargetKind::ListedSource { name };
        }
        Ok(targets)
    }

    fn loose_target(&self, workspace: Arc<Workspace>, path: PathBuf) -> Target {
        let shared = Arc::clone(&self.shared);
        Target { workspace, path, source: None, kind: TargetKind::LooseSource, shared }
    }

    /// Finds the problem that `path` is a solution of. Failing that, the file is a target on its
    /// own.
    fn source_target(&self, workspace: &Arc<Workspace>, path: PathBuf) -> Result<Target> {
        workspace.source(&path, None)?;
        if let Some(folder) = enclosing_problem(workspace, paths::folder_of(&path)) {
            return Ok(self.folder_target(workspace, folder, Some(path.clone())));
        }
        let problems = workspace.root.join("problems");
        let name =
            path.strip_prefix(workspace.root.join("solutions")).map(|name| name.with_extension(""));
        let has_same_name = |folder: &&PathBuf| {
            let own = folder.strip_prefix(&problems).unwrap_or(folder);
            name.as_ref().is_ok_and(|name| names_match(name, own))
        };
        let declares_solution = |folder: &&PathBuf| {
            let solution =
                ProblemFile::read(&folder.join(PROBLEM_FILE)).ok().and_then(|file| file.solution);
            solution.is_some_and(|solution| paths::absolute(&folder.join(solution)) == path)
        };
        let folders = problems_in(&problems)?;
        Ok(
            match folders
                .iter()
                .find(has_same_name)
                .or_else(|| folders.iter().find(declares_solution))
            {
                Some(folder) => self.folder_target(workspace, folder, Some(path)),
                None => self.loose_target(Arc::clone(workspace), path),
            },
        )
    }
}

fn is_zip(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["zip", "kpp"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// Finds the problem that `folder` is in. Outside `problems/`, a `cases/` folder alone does not
/// make a problem: it may serve the loose files beside it, or have nothing to do with the judge.
fn enclosing_problem<'a>(workspace: &Workspace, folder: &'a Path) -> Option<&'a Path> {
    let problems = workspace.root.join("problems");
    folder.ancestors().find(|folder| {
        let is_under_problems = folder.starts_with(&problems) && **folder != problems;
        match detect_folder(folder) {
            Detection::Certain => true,
            Detection::Plausible => is_under_problems,
            Detection::No => false,
        }
    })
}
