//! All that a problem's verdicts depend on, in a form that shows when any of it has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base::paths::{self, folder_of};
use engine::schedule::{Loaded, Options};
use model::{Problem, Source, is_header};
use runner::files::Stamp;
use walkdir::WalkDir;

/// What each source read when it was last built.
pub type Sources = BTreeMap<PathBuf, Reading>;

pub struct Reading {
    files: Vec<PathBuf>,
    /// A failed build does not say all that it read, or would have read.
    is_complete: bool,
}

impl Reading {
    /// `read` is what the build is known to have read; failing that, its `errors` name some files.
    pub fn new(read: Option<Vec<PathBuf>>, errors: &str) -> Self {
        let named = || {
            let places = errors.lines().map(|line| line.trim_start().trim_start_matches("--> "));
            let paths =
                places.filter_map(|place| Some(paths::current().join(place.split_once(':')?.0)));
            paths.filter(|path| path.is_file()).collect()
        };
        Self { is_complete: read.is_some(), files: read.unwrap_or_else(named) }
    }
}

pub struct Fingerprint {
    /// The problem as loaded: its settings, its languages, and the names of its files.
    model: blake3::Hash,
    files: BTreeMap<PathBuf, Option<Stamp>>,
    /// Where a new file could matter.
    trees: Vec<PathBuf>,
    taken: SystemTime,
}

impl Fingerprint {
    pub fn of(problem: &Loaded, options: Options, sources: &Sources) -> Self {
        let taken = SystemTime::now();
        let (mut files, mut trees) = (Vec::new(), Vec::new());
        let problem = problem.clone().map(|problem| match options.verify {
            true => problem,
            false => Problem {
                validators: Vec::new(),
                alternatives: Ok(Vec::new()),
                skipped: Vec::new(),
                ..problem
            },
        });
        if let Ok(problem) = &problem {
            let cases = problem.cases.iter().flatten();
            files.extend(cases.flat_map(|case| case.answer.iter().chain([&case.input])).cloned());
            trees.extend(problem.secrets.iter().cloned());
            let picture = problem.picture.iter().flatten().filter(|_| options.exhibits);
            for source in programs(problem).chain(picture) {
                files.extend_from_slice(source.files());
                files.extend(source.path.canonicalize());
                let Some(reading) = sources.get(&source.path) else { continue };
                files.extend(reading.files.iter().cloned());
                if !reading.is_complete {
                    let searched = source.language.include.iter().map(PathBuf::as_path);
                    let named =
                        reading.files.iter().chain([&source.path]).map(|file| folder_of(file));
                    let libraries = source.language.libraries.values();
                    let libraries =
                        libraries.map(|path| if path.is_file() { folder_of(path) } else { path });
                    for folder in searched.chain(named).chain(libraries) {
                        files.extend(could_be_included(source, folder));
                        trees.push(folder.to_owned());
                    }
                }
            }
        }
        let files = files.into_iter().map(|file| (Stamp::of(&file), file));
        let files = files.map(|(stamp, file)| (file, stamp)).collect();
        Self { model: blake3::hash(format!("{problem:?}").as_bytes()), files, trees, taken }
    }

    /// Whether the problem must be judged again, `now` being its present fingerprint.
    pub fn is_outdated_by(&self, now: &Self) -> bool {
        let has_changed = |(file, stamp): (&PathBuf, &Option<Stamp>)| match self.files.get(file) {
            Some(before) => before != stamp,
            // The build brought this file to light, after the fingerprint was taken.
            None => stamp.is_none_or(|stamp| stamp.changed_at() >= self.taken),
        };
        self.model != now.model || now.files.iter().any(has_changed)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn trees(&self) -> &[PathBuf] {
        &self.trees
    }
}

fn programs(problem: &Problem) -> impl Iterator<Item = &Source> {
    let alternatives = problem.alternatives.iter().flatten().map(|solution| &solution.source);
    let checker = problem.checker.iter().map(|checker| &checker.source);
    problem
        .solution
        .iter()
        .chain(alternatives)
        .chain(checker)
        .chain(&problem.interactor)
        .chain(&problem.validators)
}

fn could_be_included(source: &Source, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let files = super::folders::walk(WalkDir::new(folder)).map(walkdir::DirEntry::into_path);
    files.filter(|file| file.extension() == source.path.extension() || is_header(file))
}
