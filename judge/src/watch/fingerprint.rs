//! All that a problem's verdicts depend on besides its builds, in a form that shows any change.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use engine::schedule::Selection;
use engine::toolchain::Places;
use engine::{Options, cases};
use model::{Assembly, Case, Group, Loaded, Problem, Request, Source, TimeLimitSource};
use runner::files::FileStamp;

#[derive(PartialEq)]
pub struct Fingerprint {
    /// A hash of the request as it was loaded: its settings, its languages and its files' names.
    request: blake3::Hash,
    files: BTreeMap<PathBuf, Option<FileStamp>>,
    /// The folders in which a new file could matter.
    trees: Vec<PathBuf>,
    /// Cargo's manifests that are or could be read. The request already holds what matters of them.
    manifests: BTreeSet<PathBuf>,
}

impl Fingerprint {
    pub fn of(loaded: &Loaded, options: Options) -> Self {
        let mut fingerprint = Self {
            request: blake3::hash(b""),
            files: BTreeMap::new(),
            trees: Vec::new(),
            manifests: BTreeSet::new(),
        };
        let description = match loaded {
            Ok(request) => fingerprint.add_request(request, options),
            Err(failure) => format!("{failure:?}"),
        };
        Self { request: blake3::hash(description.as_bytes()), ..fingerprint }
    }

    /// Adds the files of `request`, and describes all else in it that can change its results.
    fn add_request(&mut self, request: &Request, options: Options) -> String {
        // These patterns name every field, so that a new field is a compile error until it is
        // handled here.
        let Request {
            default_rules: _,
            problem,
            cases,
            hidden_paths,
            limits,
            time_limit,
            warnings,
            solution: _,
            solutions: _,
            validates_inputs: _,
            is_partial: _,
            case_search: _,
            first_case: _,
        } = request;
        let Problem {
            name,
            task,
            pass_limit,
            goal,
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
        let all_cases = Vec::from_iter(all_cases);
        self.add_files(all_cases.iter().copied().flat_map(Case::paths).map(Path::to_owned));
        self.trees.extend_from_slice(hidden_paths);
        let mut sources: Vec<Source> =
            problem.judging_helpers().into_iter().map(|it| it.1).collect();
        sources.extend(cases::generating_programs(&all_cases).into_iter().map(|it| it.1));
        sources.extend(picture.into_iter().flatten().flatten().cloned());
        let timed_solutions = time_inference.iter().flat_map(|inference| &inference.solutions);
        sources.extend(timed_solutions.map(|timed| timed.solution.source.clone()));
        if let Ok(Selection { solutions, validators, .. }) = &selection {
            sources.extend(solutions.iter().map(|solution| solution.source.clone()));
            sources.extend_from_slice(validators);
        }
        self.add_files(sources.iter().flat_map(Source::files).cloned());
        let assemblies = sources.iter().filter_map(|source| source.assembly.as_deref());
        self.add_files(assemblies.flat_map(Assembly::files).cloned());
        for source in sources.iter().filter(|source| source.language.is_rust()) {
            let known = &source.language.crates.manifests;
            let above = source.path.ancestors().skip(1).map(|folder| folder.join("Cargo.toml"));
            self.manifests.extend(above.take_while(|path| !known.contains(path)));
            self.manifests.extend(known.iter().cloned());
        }

        let of_problem = (
            name,
            site,
            task,
            (pass_limit, goal),
            io,
            time_inference,
            timed_cases,
            protocol,
            &helpers.checker,
            picture,
        );
        format!("{:?}", (of_problem, selection, cases, hidden_paths, limits, time_limit, warnings))
    }

    fn add_files(&mut self, files: impl Iterator<Item = PathBuf>) {
        for file in files {
            self.files.entry(file).or_insert_with_key(|file| FileStamp::of(file));
        }
    }

    pub fn places(&self) -> Places {
        let files = self.files.keys().chain(&self.manifests).cloned().collect();
        Places { files, folders: Vec::new(), trees: self.trees.clone() }
    }
}
