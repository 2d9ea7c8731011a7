//! The loop of a watch: waits for a change, finds the problems that it affects, and judges them.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use base::error::Result;
use engine::Options;
use engine::toolchain::Cache;
use layouts::TargetResult;
use model::{Bytes, LoadFailure, Loaded, ProblemResult, Reporter, Verdict};

use super::fingerprint::{Builds, Fingerprint};
use super::folders::Folders;
use super::message::Message;
use super::round::Round;

/// A save is often several steps: rename, write, set the mode. It is over after this much quiet.
const QUIET_PERIOD: Duration = Duration::from_millis(20);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_millis(60);

/// What is to be watched, and how it is judged and reported.
pub struct Watch<'a> {
    /// Looks for the targets afresh.
    pub find: &'a dyn Fn() -> Result<Vec<TargetResult>>,
    pub load: &'a dyn Fn(&TargetResult) -> Loaded,
    pub reporter: &'a NewReporter<'a>,
    pub options: Options,
    pub workspace: PathBuf,
    /// The folder of `--cases`, which is watched even while it is missing.
    pub case_folder: Option<PathBuf>,
    pub cache_size: Bytes,
}

/// Makes the reporter of one round, given its requests and the other problems' earlier results.
type NewReporter<'a> = dyn Fn(&[Loaded], Vec<ProblemResult>) -> Box<dyn Reporter> + 'a;

/// The maps of problems are keyed by [`key_of`].
struct State {
    folders: Folders,
    builds: Builds,
    /// The fingerprints at which the problems were last judged, or are being judged now.
    judged: BTreeMap<String, Fingerprint>,
    last_failing_case: BTreeMap<String, String>,
    /// Results are kept only for an HTML report, which shows every problem.
    results: BTreeMap<String, ProblemResult>,
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

impl Watch<'_> {
    /// Returns only if it cannot go on.
    pub fn run(&self) -> Result<Infallible> {
        if let Some(failure) = (self.find)()?.into_iter().find_map(Result::err) {
            return Err(failure.error);
        }
        let (sender, messages) = mpsc::channel();
        let mut state = State {
            folders: Folders::new(sender.clone())?,
            builds: Builds::new(),
            judged: BTreeMap::new(),
            last_failing_case: BTreeMap::new(),
            results: BTreeMap::new(),
            sender,
            messages,
        };
        loop {
            let stale = self.stale_problems(&mut state)?;
            if stale.is_empty() {
                _ = state.messages.recv();
                state.wait_for_quiet();
            } else {
                self.judge(&mut state, stale)?;
            }
        }
    }

    /// The problems that differ from when they were last judged.
    fn stale_problems(&self, state: &mut State) -> Result<Vec<(Loaded, Fingerprint)>> {
        let mut problems = self.load_and_watch(state)?;
        let present: BTreeSet<String> = problems.iter().map(|(loaded, _)| key_of(loaded)).collect();
        let has_lost_one = state.judged.keys().any(|key| !present.contains(key));
        state.judged.retain(|key, _| present.contains(key));
        let is_stale = |(loaded, now): &(Loaded, Fingerprint)| {
            state.judged.get(&key_of(loaded)).is_none_or(|was| was.is_outdated_by(now))
        };
        if self.options.report_artifacts && has_lost_one && !problems.iter().any(is_stale) {
            // The HTML report still shows the lost problem, and only a round rewrites it.
            state.judged.clear();
        } else {
            problems.retain(is_stale);
        }
        Ok(problems)
    }

    /// Loads every problem, and watches the folders that they depend on.
    fn load_and_watch(&self, state: &mut State) -> Result<Vec<(Loaded, Fingerprint)>> {
        loop {
            let found = (self.find)()
                .unwrap_or_else(|error| vec![Err(LoadFailure { name: "workspace".into(), error })]);
            let mut problems = Vec::new();
            for loaded in found.iter().map(self.load) {
                let fingerprint = Fingerprint::of(&loaded, self.options, &state.builds);
                problems.push((loaded, fingerprint));
            }
            let trees = found.iter().flatten().map(|target| &target.path).chain(&self.case_folder);
            let fingerprints = problems.iter().map(|(_, fingerprint)| fingerprint);
            // A change in a folder that was not watched yet sent no event, so load once more.
            if !state.folders.watch_only(&self.workspace, trees.cloned(), fingerprints)? {
                return Ok(problems);
            }
        }
    }

    /// Runs one round, and ends it early if a save makes it stale.
    fn judge(&self, state: &mut State, stale: Vec<(Loaded, Fingerprint)>) -> Result<()> {
        let mut keys = Vec::new();
        let mut requests = Vec::new();
        for (mut loaded, fingerprint) in stale {
            let key = key_of(&loaded);
            if let Ok(request) = &mut loaded {
                request.first_case = state.last_failing_case.get(&key).cloned();
            }
            state.results.remove(&key);
            state.judged.insert(key.clone(), fingerprint);
            keys.push(key);
            requests.push(loaded);
        }
        state.results.retain(|key, _| state.judged.contains_key(key));

        let reporter = (self.reporter)(&requests, state.results.values().cloned().collect());
        let cache = Cache::open(self.cache_size)?;
        let round = Round::start(requests, cache, self.options, reporter, state.sender.clone())?;
        let Some(results) = self.wait_for_round(state, &round)? else {
            for key in &keys {
                state.judged.remove(key);
            }
            return Ok(());
        };
        for (key, result) in keys.into_iter().zip(results) {
            state.note_failing_case(&key, &result);
            if self.options.report_artifacts {
                state.results.insert(key, result);
            }
        }
        Ok(())
    }

    /// Waits for the results of `round`. There are none if a change made it stop.
    fn wait_for_round(
        &self,
        state: &mut State,
        round: &Round,
    ) -> Result<Option<Vec<ProblemResult>>> {
        loop {
            match state.messages.recv().expect("the state holds a sender") {
                Message::Finished(results) => return results,
                Message::Built(source, files_read) => _ = state.builds.insert(source, files_read),
                Message::Changed if round.is_stopped() => {}
                Message::Changed => {
                    state.wait_for_quiet();
                    if !self.stale_problems(state).inspect_err(|_| round.stop())?.is_empty() {
                        round.stop();
                    }
                }
            }
        }
    }
}

impl State {
    /// Discards the file events of one save. The end of a round is put back for its own wait.
    fn wait_for_quiet(&mut self) {
        let since = Instant::now();
        let mut received = Vec::new();
        while since.elapsed() < LONGEST_WAIT_FOR_QUIET
            && let Ok(message) = self.messages.recv_timeout(QUIET_PERIOD)
        {
            received.push(message);
        }
        received.extend(self.messages.try_iter());
        for message in received {
            match message {
                Message::Changed => {}
                Message::Built(source, files_read) => _ = self.builds.insert(source, files_read),
                Message::Finished(_) => _ = self.sender.send(message),
            }
        }
    }

    /// A round in which nothing compiled leaves the last failing case as it was.
    fn note_failing_case(&mut self, key: &str, result: &ProblemResult) {
        let solutions = &result.solutions;
        if let Some(case) = solutions.iter().find_map(|it| it.unexpected_cases().next()) {
            self.last_failing_case.insert(key.to_owned(), case.name.clone());
        } else if solutions.iter().any(|it| it.verdict() != Verdict::CompileError) {
            self.last_failing_case.remove(key);
        }
    }
}

/// Two problems that cannot be loaded may share a name, but their errors name their files.
fn key_of(loaded: &Loaded) -> String {
    match loaded {
        Ok(request) => request.problem.target.clone(),
        Err(LoadFailure { name, error }) => format!("{name}: {error}"),
    }
}
