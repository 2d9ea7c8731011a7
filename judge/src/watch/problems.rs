//! The watched problems, and which of them differ from when they were last judged.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::iter;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use base::error::Result;
use base::paths;
use engine::Options;
use engine::toolchain::{BuildSnapshot, Cache};
use layouts::{TargetResult, config};
use model::{LoadFailure, Loaded};

use super::fingerprint::Fingerprint;
use super::folders::Folders;
use super::index::{Effect, Index};
use super::message::Change;

/// This many problems are checked after their builds before the next look for a save.
const CHECKED_AT_ONCE: usize = 4;

/// Where the problems come from.
pub struct Origin<'a> {
    /// Looks for the targets afresh.
    pub find: &'a dyn Fn() -> Result<Vec<TargetResult>>,
    pub load: &'a dyn Fn(&TargetResult) -> Loaded,
    pub workspace: PathBuf,
    /// The folder of `--cases`, which is watched even while it is missing.
    pub case_folder: Option<PathBuf>,
}

pub struct Problems<'a> {
    origin: &'a Origin<'a>,
    options: Options,
    folders: Folders,
    index: Index,
    /// A problem's position is its place here, and in `keys`.
    targets: Vec<TargetResult>,
    keys: Vec<String>,
    /// The problems as they were last judged, or are being judged now, by their keys.
    judged: HashMap<String, Judged>,
    /// The positions of the problems that may have changed. If this is `None`, then any may have,
    /// and so may the list of them.
    suspects: Option<BTreeSet<usize>>,
    /// The positions of the problems with a build whose files may have changed before they were
    /// watched. A large round leaves thousands, so they are checked only while nothing else waits.
    unchecked: BTreeSet<usize>,
    last_loaded: Instant,
    /// The paths that have appeared in watched folders, and that no problem uses.
    unused_paths: HashSet<PathBuf>,
}

struct Judged {
    fingerprint: Fingerprint,
    builds: Vec<Arc<BuildSnapshot>>,
}

/// A problem as it is now.
pub struct Current {
    pub key: String,
    pub loaded: Loaded,
    position: usize,
    fingerprint: Fingerprint,
}

impl<'a> Problems<'a> {
    pub fn new(origin: &'a Origin<'a>, options: Options, folders: Folders) -> Self {
        Self {
            origin,
            options,
            folders,
            index: Index::default(),
            targets: Vec::new(),
            keys: Vec::new(),
            judged: HashMap::new(),
            suspects: None,
            unchecked: BTreeSet::new(),
            last_loaded: Instant::now(),
            unused_paths: HashSet::new(),
        }
    }

    pub fn suspect_all(&mut self) {
        self.suspects = None;
    }

    fn suspect(&mut self, positions: impl IntoIterator<Item = usize>) {
        if let Some(suspects) = &mut self.suspects {
            suspects.extend(positions);
        }
    }

    /// Notes the problems that `changes`, which are in order, may affect.
    pub fn note_changes(&mut self, changes: &[Change]) {
        let mut seen = HashSet::new();
        for Change { path, created_at } in changes.iter().filter(|it| seen.insert(&it.path)) {
            match self.index.effect_of(path) {
                Effect::Nothing => {}
                Effect::Problems(positions) => self.suspect(positions),
                Effect::Unknown if paths::exists(path) => {
                    self.unused_paths.insert(path.clone());
                    self.suspect_all();
                }
                Effect::Unknown => {
                    // An editor's temporary file comes and goes with no load in between.
                    let was_seen = self.unused_paths.remove(path);
                    if was_seen || created_at.is_none_or(|time| time < self.last_loaded) {
                        self.suspect_all();
                    }
                }
                Effect::Everything => {
                    self.folders.forget(path);
                    self.suspect_all();
                }
            }
        }
    }

    /// Adds a build to the problems that have its source.
    pub fn note_build(&mut self, build: BuildSnapshot) {
        let build = Arc::new(build);
        for position in Vec::from_iter(self.index.users_of(build.source().main_file())) {
            if let Some(Judged { builds, .. }) = self.judged.get_mut(&self.keys[position])
                && !builds.iter().any(|known| known.is_of_same_build(&build))
            {
                builds.push(Arc::clone(&build));
                self.unchecked.insert(position);
            }
        }
    }

    /// Records that `problem` is being judged as it is now.
    pub fn start_judging(&mut self, problem: Current) -> (String, Loaded) {
        let Current { key, loaded, position, fingerprint } = problem;
        self.judged.insert(key.clone(), Judged { fingerprint, builds: Vec::new() });
        if let Some(suspects) = &mut self.suspects {
            suspects.remove(&position);
        }
        (key, loaded)
    }

    /// Records that the problems with these `keys` were not judged after all.
    pub fn cancel_judging(&mut self, keys: &[String]) {
        let keys: HashSet<&String> = keys.iter().collect();
        self.judged.retain(|key, _| !keys.contains(key));
        self.suspect(Vec::from_iter(
            (0..self.keys.len()).filter(|&it| keys.contains(&self.keys[it])),
        ));
    }

    pub fn is_judged(&self, key: &str) -> bool {
        self.judged.contains_key(key)
    }

    /// Whether [`Self::stale`] has work left even if nothing changes.
    pub fn has_unchecked(&self) -> bool {
        !self.unchecked.is_empty()
    }

    /// The problems that must be judged. They stay suspects until they are.
    pub fn stale(&mut self, cache: &Cache) -> Result<Vec<Current>> {
        if let Some(suspects) = self.suspects.as_mut().filter(|suspects| suspects.is_empty()) {
            suspects.extend(iter::from_fn(|| self.unchecked.pop_first()).take(CHECKED_AT_ONCE));
            if suspects.is_empty() {
                return Ok(Vec::new());
            }
        }
        let mut problems = self.load_and_watch()?;
        let mut has_lost_one = false;
        if self.suspects.is_none() {
            let present: HashSet<&String> = self.keys.iter().collect();
            has_lost_one = self.judged.extract_if(|key, _| !present.contains(key)).count() > 0;
        }
        let is_stale = |now: &Current| {
            self.judged.get(&now.key).is_none_or(|was| {
                was.fingerprint != now.fingerprint
                    || was.builds.iter().any(|build| !build.is_current(cache))
            })
        };
        if self.options.report_artifacts && has_lost_one && !problems.iter().any(is_stale) {
            // The HTML report still shows the lost problem, and only a round rewrites it.
            self.judged.clear();
        } else {
            problems.retain(is_stale);
        }
        self.suspects = Some(problems.iter().map(|problem| problem.position).collect());
        self.last_loaded = Instant::now();
        Ok(problems)
    }

    /// Loads the suspects, and watches the folders that they depend on.
    fn load_and_watch(&mut self) -> Result<Vec<Current>> {
        loop {
            let problems = match self.suspects.clone() {
                Some(suspects) => Vec::from_iter(suspects.into_iter().map(|it| self.load(it))),
                None => self.load_all(),
            };
            if problems.iter().any(|problem| problem.key != self.keys[problem.position]) {
                self.suspect_all();
                continue;
            }
            // A change in a folder that was not watched yet sent no event, so load once more.
            if !self.folders.watch(self.index.take_new_folders())? {
                return Ok(problems);
            }
        }
    }

    /// Finds the problems afresh, and makes a new index of them.
    fn load_all(&mut self) -> Vec<Current> {
        let Origin { find, workspace, case_folder, .. } = self.origin;
        self.targets = find()
            .unwrap_or_else(|error| vec![Err(LoadFailure { name: "workspace".into(), error })]);
        self.index = Index::default();
        self.unchecked.clear();
        let trees = [workspace.join("problems"), workspace.join("solutions")];
        trees.iter().chain(case_folder).for_each(|tree| self.index.add_tree(tree));
        config::user_folder().iter().for_each(|folder| self.index.add_folder(folder));
        for target in self.targets.iter().flatten() {
            self.index.add_tree(&target.path);
            self.index.add_folder(&target.workspace.root);
        }
        let problems = Vec::from_iter((0..self.targets.len()).map(|position| self.load(position)));
        self.keys = problems.iter().map(|problem| problem.key.clone()).collect();
        self.folders.retain(|folder| self.index.has_folder(folder));
        problems
    }

    fn load(&mut self, position: usize) -> Current {
        let loaded = (self.origin.load)(&self.targets[position]);
        let key = key_of(&loaded);
        let fingerprint = Fingerprint::of(&loaded, self.options);
        self.index.add(position, fingerprint.places());
        for build in self.judged.get(&key).iter().flat_map(|judged| &judged.builds) {
            self.index.add(position, build.places());
        }
        Current { key, loaded, position, fingerprint }
    }
}

/// Two problems that cannot be loaded may share a name, but their errors name their files.
fn key_of(loaded: &Loaded) -> String {
    match loaded {
        Ok(request) => request.problem.target.clone(),
        Err(LoadFailure { name, error }) => format!("{name}: {error}"),
    }
}
