//! Finds the source of a contender, in the work tree or at a git revision.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base::error::{Error, Result};
use base::paths::{self, RealPath, display_path};
use engine::toolchain::{Cache, Program};
use layouts::Target;
use layouts::config::Workspace;
use model::{Problem, Source};

use super::git::Repository;

/// A relative path may climb this many folders out of the repository, as to a library beside it.
const FOLDERS_ABOVE: usize = 2;
const SHORT_COMMIT: usize = 12;

pub struct Contender {
    /// What the user typed.
    pub name: String,
    /// An argument that will name the same contender after more commits.
    pub lasting_name: String,
    pub source: Source,
    checkout: Option<Checkout>,
}

/// A temporary copy of a repository at one commit.
struct Checkout {
    original: PathBuf,
    copy: PathBuf,
    commit: String,
}

impl Contender {
    pub fn load(name: &str, target: &Target, problem: &Problem, cache: &Cache) -> Result<Self> {
        let Some((file, revision)) = split_revision(name, target) else {
            let source = layouts::load_solution(target, problem, &locate(name, target))?;
            return Ok(Self {
                name: name.into(),
                lasting_name: name.into(),
                source,
                checkout: None,
            });
        };
        let path = locate(file, target);
        let path = path.real_path().unwrap_or(path);
        let repository = Repository::of(&path)?;
        let commit = repository.commit(revision)?;
        let checkout = Checkout::new(&repository, &commit, cache).map_err(|error| Error {
            message: format!("cannot copy the commit of {name}: {}", error.message),
            ..error
        })?;
        if !checkout.moved(&path).starts_with(&checkout.copy) || !checkout.moved(&path).exists() {
            return Err(Error::at(&path, format!("there is no such file at {revision}"))
                .help("give the path that it had then, or commit it"));
        }
        Ok(Self {
            name: name.into(),
            lasting_name: format!("{file}@{commit:.SHORT_COMMIT$}"),
            source: checkout.source(&path, target, problem)?,
            checkout: Some(checkout),
        })
    }

    pub fn commit(&self) -> Option<String> {
        self.checkout.as_ref().map(|checkout| checkout.commit.clone())
    }

    /// Refuses the build of a revision that reached into the work tree, by an absolute path.
    pub fn check_build(&self, program: &Program, cache: &Cache) -> Result<()> {
        let Some(Checkout { original, .. }) = &self.checkout else { return Ok(()) };
        let mut used = program.files_used().into_iter().flat_map(|file| file.real_path());
        match used.find(|file| file.starts_with(original) && !file.starts_with(cache.root())) {
            Some(file) => {
                let (name, file) = (&self.name, display_path(&file));
                Err(Error::new(format!("{name} uses {file} as it is now, and not as it was"))
                    .help("refer to that file by a relative path"))
            }
            None => Ok(()),
        }
    }

    /// Gives the paths in a program's `message` as the user knows them.
    pub fn with_own_paths(&self, message: &str) -> String {
        let Some(Checkout { original, copy, .. }) = &self.checkout else { return message.into() };
        let original = original.to_string_lossy();
        let message = message.replace(&*copy.to_string_lossy(), &original);
        paths::shorten_paths_in(&message.replace(&display_path(copy), &original))
    }
}

/// Splits `FILE@REV`. Both parts may hold an `@` of their own.
fn split_revision<'a>(name: &'a str, target: &Target) -> Option<(&'a str, &'a str)> {
    if locate(name, target).exists() {
        return None;
    }
    let mut splits = name.match_indices('@').map(|(at, _)| (&name[..at], &name[at + 1..]));
    splits.find(|(file, _)| target.workspace.language_of(Path::new(file)).is_some())
}

/// A file that is not in the current folder may be in the problem's, or among the solutions.
fn locate(file: &str, target: &Target) -> PathBuf {
    let given = PathBuf::from(file);
    let others = [target.path.join(file), target.workspace.root.join("solutions").join(file)];
    let found = [&given].into_iter().chain(&others).find(|path| path.exists());
    paths::absolute(found.unwrap_or(&given))
}

impl Checkout {
    fn new(repository: &Repository, commit: &str, cache: &Cache) -> Result<Self> {
        let scratch = cache.scratch()?;
        let original = repository.root.clone();
        let names = Vec::from_iter(paths::names_in(&original));
        let last_names = &names[names.len().saturating_sub(FOLDERS_ABOVE)..];
        let copy = scratch.new_path().join(PathBuf::from_iter(last_names));
        repository.export(commit, &copy, &scratch.new_path())?;
        // What lies around the repository has no revisions, and so is used as it is now.
        let above = original.ancestors().zip(copy.ancestors()).skip(1).take(last_names.len());
        for (real, mirror) in above {
            for entry in real.read_dir().into_iter().flatten().flatten() {
                // This fails for the one entry that leads to the copy, and where there are no links.
                _ = runner::files::link(&entry.path(), &mirror.join(entry.file_name()));
            }
        }
        Ok(Self { original, copy, commit: commit.into() })
    }

    /// Where `path` is in the copy. A path outside the repository stays as it is.
    fn moved(&self, path: &Path) -> PathBuf {
        let real = path.real_path().unwrap_or_else(|_| path.to_owned());
        let inside = real.strip_prefix(&self.original);
        inside.map_or_else(|_| path.to_owned(), |inside| self.copy.join(inside))
    }

    /// Loads the copy of `path`, with the settings, the headers and the libraries of its commit.
    fn source(&self, path: &Path, target: &Target, problem: &Problem) -> Result<Source> {
        let mut target = target.clone();
        let root = self.moved(&target.workspace.root);
        if Workspace::root_above(&root) == Some(&root) {
            target.workspace = Arc::new(Workspace::open(&root)?);
        }
        let mut source = layouts::load_solution(&target, problem, &self.moved(path))?;
        let language = Arc::make_mut(&mut source.language);
        let libraries = language.libraries.values_mut().map(|library| &mut library.path);
        for path in language.include.iter_mut().chain(libraries) {
            if !paths::absolute(path).starts_with(&self.copy) {
                *path = self.moved(path);
            }
        }
        Ok(source)
    }
}
