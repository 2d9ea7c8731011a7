//! All that a problem's verdicts depend on, in a form that shows when any of it has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base::paths::folder_of;
use engine::Options;
use engine::schedule::Selection;
use model::{Case, FilesRead, Group, Loaded, Problem, Request, Source, TimeLimitSource, is_header};
use runner::files::FileStamp;
use walkdir::DirEntry;

use super::tree::walk;

/// What each source read when it was last built.
pub type Builds = BTreeMap<PathBuf, FilesRead>;

pub struct Fingerprint {
    /// A hash of the request as it was loaded: its settings, its languages and its files' names.
    request: blake3::Hash,
    files: BTreeMap<PathBuf, Option<FileStamp>>,
    /// The folders in which a new file could matter.
    trees: Vec<PathBuf>,
    taken: SystemTime,
}

impl Fingerprint {
    pub fn of(loaded: &Loaded, options: Options, builds: &Builds) -> Self {
        let mut fingerprint = Self {
            request: blake3::hash(b""),
            files: BTreeMap::new(),
            trees: Vec::new(),
            taken: SystemTime::now(),
        };
        let description = match loaded {
            Ok(request) => fingerprint.add_request(request, options, builds),
            Err(failure) => format!("{failure:?}"),
        };
        Self { request: blake3::hash(description.as_bytes()), ..fingerprint }
    }

    /// Adds the files of `request`, and describes all else in it that can change its results.
    fn add_request(&mut self, request: &Request, options: Options, builds: &Builds) -> String {
        // These patterns name every field, so that a new field is a compile error until it is
        // handled here.
        let Request {
            problem,
            cases,
            hidden_paths,
            limits,
            time_limit,
            warnings,
            solution: _,
            solutions: _,
            validates_inputs: _,
            first_case: _,
        } = request;
        let Problem {
            name,
            task,
            io,
            time_inference,
            protocol,
            helpers,
            site,
            target: _,
            path: _,
            workspace: _,
            url: _,
            limits: _,
            cases: own_cases,
            default_rules: _,
            case_folder: _,
            hidden_paths: _,
            alternatives: _,
            skipped: _,
            skips_missing_languages: _,
        } = &**problem;
        let selection = Selection::of(request);
        let picture = if options.report_artifacts { Some(&helpers.picture) } else { None };

        // An inferred time limit is measured on all the problem's cases, whichever are judged.
        let timed_cases =
            if *time_limit == TimeLimitSource::Given { None } else { Some(own_cases) };
        let all_cases = [cases].into_iter().chain(timed_cases).flatten().flat_map(Group::cases);
        self.add_files(all_cases.flat_map(Case::paths).map(Path::to_owned));
        self.trees.extend_from_slice(hidden_paths);
        let mut sources: Vec<Source> =
            problem.judging_helpers().into_iter().map(|it| it.1).collect();
        sources.extend(picture.into_iter().flatten().flatten().cloned());
        let timed_solutions = time_inference.iter().flat_map(|inference| &inference.solutions);
        sources.extend(timed_solutions.map(|solution| solution.source.clone()));
        if let Ok(Selection { solutions, validators, .. }) = &selection {
            sources.extend(solutions.iter().map(|solution| solution.source.clone()));
            sources.extend_from_slice(validators);
        }
        for source in &sources {
            self.add_source(source, builds.get(&source.path));
        }

        let of_problem = (
            name,
            site,
            task,
            io,
            time_inference,
            timed_cases,
            protocol,
            &helpers.checker,
            picture,
        );
        format!("{:?}", (of_problem, selection, cases, hidden_paths, limits, time_limit, warnings))
    }

    fn add_source(&mut self, source: &Source, read: Option<&FilesRead>) {
        self.add_files(source.files().iter().cloned().chain(source.path.canonicalize()));
        self.add_files(source.language.crates.manifests.iter().cloned());
        let Some(read) = read else { return };
        self.add_files(read.files.iter().cloned());
        if read.is_complete {
            return;
        }
        // It is unknown what the build needs, so every file that it could include counts.
        let include = source.language.include.iter().map(PathBuf::as_path);
        let beside = read.files.iter().chain([&source.path]).map(|file| folder_of(file));
        let libraries = source.language.libraries.values().map(|library| &library.path);
        let libraries = libraries.map(|path| if path.is_file() { folder_of(path) } else { path });
        for folder in include.chain(beside).chain(libraries) {
            let files = walk(folder).map(DirEntry::into_path);
            self.add_files(
                files.filter(|file| file.extension() == source.path.extension() || is_header(file)),
            );
            self.trees.push(folder.to_owned());
        }
    }

    fn add_files(&mut self, files: impl Iterator<Item = PathBuf>) {
        for file in files {
            self.files.entry(file).or_insert_with_key(|file| FileStamp::of(file));
        }
    }

    /// Whether the problem must be judged again, given that its fingerprint is `now`.
    pub fn is_outdated_by(&self, now: &Self) -> bool {
        let has_changed = |(file, stamp): (&PathBuf, &Option<FileStamp>)| match self.files.get(file)
        {
            Some(before) => before != stamp,
            // A build named this file after the fingerprint was taken, so there is no earlier
            // stamp.
            None => stamp.is_none_or(|stamp| stamp.changed_at() >= self.taken),
        };
        self.request != now.request || now.files.iter().any(has_changed)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    pub fn trees(&self) -> &[PathBuf] {
        &self.trees
    }
}
