//! Finds the problems that a name, a folder or a source file stands for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, shown};
use model::LoadFailure;

use crate::config::{PROBLEM_FILE, ProblemFile, Workspace};
use crate::description::Detection;
use crate::listing::{self, MAX_DEPTH, MAX_ENTRIES};
use crate::lookalikes::suggests_a_problem;
use crate::sources::{self, alike};
use crate::table::{detect_folder, is_problem};
use crate::target::{Target, TargetKind, home_root, is_name};

const TO_START: &str = "start one with `judge new NAME` or `judge listen`";
const MARKS: &str = "a problem's folder has cases/, problem.toml or problem.yaml in it";

/// A target, or a name that stands for none.
pub type Found = Result<Target, LoadFailure>;

/// Looks for targets from the current folder.
pub struct Finder {
    /// The workspace that the user is in.
    pub home: Arc<Workspace>,
}

impl Finder {
    pub fn new() -> Result<Self> {
        Ok(Self { home: Arc::new(Workspace::open(home_root())?) })
    }

    /// The problem whose folder the user is in, else that of `solution`, else every problem.
    pub fn default_targets(&self, solution: Option<&Path>) -> Result<Vec<Target>> {
        if let Some(folder) = enclosing_problem(&self.home, paths::current()) {
            return Ok(vec![of_folder(&self.home, folder, None)]);
        }
        let problems = self.home.root.join("problems");
        let folders = problems_in(&problems)?;
        if let Some(solution) = solution
            && folders.len() != 1
        {
            return self.find(solution);
        }
        self.listed(&folders)
    }

    /// A file that seems part of a problem, and that a run of every problem would pass over.
    pub fn stray_file(&self) -> Option<PathBuf> {
        if enclosing_problem(&self.home, paths::current()).is_some() {
            return None;
        }
        explore(&self.home.root.join("problems")).ok()?.stray
    }

    pub fn all_problems(&self) -> Result<Vec<Target>> {
        self.listed(&problems_in(&self.home.root.join("problems"))?)
    }

    /// The workspace's problems, given their folders. Never none.
    fn listed(&self, folders: &[PathBuf]) -> Result<Vec<Target>> {
        if folders.is_empty() {
            let error = Error::at(&self.home.root.join("problems"), "no problems here");
            return Err(error.help(format!("{TO_START}; or name a source file to judge")));
        }
        Ok(folders.iter().map(|folder| of_folder(&self.home, folder, None)).collect())
    }

    /// Each problem that `names` stand for, once. A name that stands for none stops no other.
    pub fn find_each(&self, names: &[PathBuf]) -> Vec<Found> {
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for name in names {
            match self.find(name) {
                Ok(mut targets) => {
                    targets.retain(|new| seen.insert((new.path.clone(), new.source.clone())));
                    all.extend(targets.into_iter().map(Ok));
                }
                Err(error) => all.push(Err(LoadFailure { name: shown(name), error })),
            }
        }
        all
    }

    /// One problem, or all those in a folder. Never none.
    fn find(&self, argument: &Path) -> Result<Vec<Target>> {
        let problems = self.home.root.join("problems");
        let is_name = is_name(argument);
        if argument.as_os_str().is_empty() {
            return Err(Error::new("a target is empty"));
        }
        if is_name && let Ok(targets) = in_folder(&self.home, &problems.join(argument)) {
            return Ok(targets);
        }
        let path = paths::absolute(argument);
        if path.exists() {
            let workspace = self.workspace_of(&path)?;
            return if path.is_dir() {
                in_folder(&workspace, &path)
            } else {
                Ok(vec![of_source(&workspace, path)?])
            };
        }
        if is_name && problems.join(argument).is_dir() {
            return in_folder(&self.home, &problems.join(argument));
        }
        if !is_name || self.home.language_of(argument).is_some() {
            return Err(sources::missing(&path, "no such file or folder"));
        }
        let all = problems_in(&problems)?.into_iter().map(|f| of_folder(&self.home, &f, None));
        let (named, others): (Vec<_>, Vec<_>) =
            all.partition(|target| alike(target.path_in_workspace(), argument));
        if !named.is_empty() {
            return Ok(named);
        }
        let (word, names) = (shown(argument), Vec::from_iter(others.iter().map(Target::name)));
        let error = Error::new(format!("no problem `{word}` in {}/", shown(&problems)));
        if names.is_empty() {
            return Err(error.help(TO_START));
        }
        Err(error.suggest(&word, names.iter().map(String::as_str)))
    }

    /// For a command that takes one problem.
    pub fn find_one(&self, argument: &Path) -> Result<Target> {
        <[Target; 1]>::try_from(self.find(argument)?).map(|[target]| target).map_err(|all| {
            let error = Error::at(argument, format!("this holds {} problems", all.len()));
            error.help(format!("name one of them, such as `{}`", all[0].name()))
        })
    }

    fn workspace_of(&self, path: &Path) -> Result<Arc<Workspace>> {
        match Workspace::root_above(path) {
            Some(root) if root != self.home.root => Ok(Arc::new(Workspace::open(root)?)),
            _ => Ok(Arc::clone(&self.home)),
        }
    }
}

fn of_folder(workspace: &Arc<Workspace>, folder: &Path, source: Option<PathBuf>) -> Target {
    let workspace = Arc::clone(workspace);
    Target { workspace, path: folder.to_owned(), source, kind: TargetKind::Folder }
}

fn in_folder(workspace: &Arc<Workspace>, folder: &Path) -> Result<Vec<Target>> {
    let problems = folder.join("problems");
    let top = if problems.is_dir() && !is_problem(folder) { &problems } else { folder };
    let Explored { problems: folders, stray } = explore(top)?;
    if folders.is_empty() {
        let aside = stray.map_or(String::new(), |file| format!(", and {} is none", shown(&file)));
        let error = Error::at(folder, "this folder is no problem, and holds none");
        return Err(error.help(format!("{MARKS}{aside}")));
    }
    Ok(folders.iter().map(|folder| of_folder(workspace, folder, None)).collect())
}

/// The problem that `path` is a solution of, or else the file on its own.
fn of_source(workspace: &Arc<Workspace>, path: PathBuf) -> Result<Target> {
    workspace.source(&path, None)?;
    if let Some(folder) = enclosing_problem(workspace, paths::folder_of(&path)) {
        return Ok(of_folder(workspace, folder, Some(path.clone())));
    }
    let problems = workspace.root.join("problems");
    let name = path.strip_prefix(workspace.root.join("solutions")).map(|p| p.with_extension(""));
    let has_its_name = |folder: &&PathBuf| {
        let own = folder.strip_prefix(&problems).unwrap_or(folder);
        name.as_ref().is_ok_and(|name| alike(name, own))
    };
    let names_it = |folder: &&PathBuf| {
        let named = ProblemFile::read(&folder.join(PROBLEM_FILE)).ok().and_then(|f| f.solution);
        named.is_some_and(|named| paths::absolute(&folder.join(named)) == path)
    };
    let folders = problems_in(&problems)?;
    Ok(match folders.iter().find(has_its_name).or_else(|| folders.iter().find(names_it)) {
        Some(folder) => of_folder(workspace, folder, Some(path)),
        None => Target {
            workspace: Arc::clone(workspace),
            path,
            source: None,
            kind: TargetKind::LooseSource,
        },
    })
}

/// The problem that `folder` is in. Outside `problems/`, a `cases/` folder alone makes none: it
/// may serve the loose files beside it, or have nothing to do with the judge.
fn enclosing_problem<'a>(workspace: &Workspace, folder: &'a Path) -> Option<&'a Path> {
    let problems = workspace.root.join("problems");
    folder.ancestors().find(|folder| {
        let is_listed = folder.starts_with(&problems) && **folder != problems;
        match detect_folder(folder) {
            Detection::Certain => true,
            Detection::Plausible => is_listed,
            Detection::No => false,
        }
    })
}

/// The problem folders at or under `top`, in natural order.
pub fn problems_in(top: &Path) -> Result<Vec<PathBuf>> {
    explore(top).map(|found| found.problems)
}

#[derive(Default)]
struct Explored {
    problems: Vec<PathBuf>,
    /// The first file outside them that suggests one more.
    stray: Option<PathBuf>,
}

fn explore(top: &Path) -> Result<Explored> {
    let (mut found, mut pending) = (Explored::default(), vec![(top.to_owned(), 0)]);
    let (mut visited, mut entries) = (HashSet::new(), 0);
    while let Some((folder, depth)) = pending.pop() {
        if is_problem(&folder) {
            found.problems.push(folder);
        } else if folder.canonicalize().is_ok_and(|real| visited.insert(real)) {
            let children = listing::children(&folder)?;
            entries += children.len();
            if depth > MAX_DEPTH || entries > MAX_ENTRIES {
                let limit = format!("{MAX_DEPTH} levels of folders or {MAX_ENTRIES} files");
                let error = Error::at(top, format!("over the limit of {limit}"));
                return Err(error.help("name the problems' own folders"));
            }
            let stray = || children.iter().find(|child| suggests_a_problem(child)).cloned();
            found.stray = found.stray.or_else(stray);
            let folders = children.into_iter().rev().filter(|child| child.is_dir());
            pending.extend(folders.map(|child| (child, depth + 1)));
        }
    }
    Ok(found)
}
