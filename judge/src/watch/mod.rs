//! `--watch`: judges again whatever a save affects.
//!
//! A notice from the file system only says that it is time to look. What is rerun follows from
//! comparing each problem's [`Fingerprint`] with the one that it was last judged at, so it does not
//! matter how an editor saves, or what else it writes.

mod fingerprint;
mod folders;
mod round;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use base::error::Result;
use engine::schedule::{Loaded, Options};
use fingerprint::{Fingerprint, Reading, Sources};
use folders::Folders;
use layouts::{Found, Overrides};
use model::{Bytes, ProblemResult, Reporter, Verdict};
use round::Round;

/// A save is often several steps: rename, write, set the mode. It is over after this much quiet.
const QUIET: Duration = Duration::from_millis(20);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_millis(60);

/// What is to be watched, and how it is judged and reported.
pub struct Watch<'a> {
    /// Looks for the targets afresh.
    pub find: &'a dyn Fn() -> Result<Vec<Found>>,
    pub reporter: &'a NewReporter<'a>,
    pub overrides: &'a Overrides,
    pub options: Options,
    pub workspace: PathBuf,
    pub cache_size: Bytes,
}

/// Makes the reporter of one round, given its problems and the results that still hold of the others.
type NewReporter<'a> = dyn Fn(&[Loaded], Vec<ProblemResult>) -> Box<dyn Reporter> + 'a;

enum Message {
    Changed,
    /// A build of the round in progress is done.
    Built(PathBuf, Reading),
    /// With no results if the round was stopped before it had reported them.
    Finished(Result<Option<Vec<ProblemResult>>>),
}

/// Each problem by the words that name it: its result has them too.
type ByTarget<T> = BTreeMap<String, T>;

struct State {
    folders: Folders,
    sources: Sources,
    /// As of the last round that ran to its end, or of the one in progress.
    judged: ByTarget<Fingerprint>,
    last_failing: ByTarget<String>,
    /// Kept only for an HTML report, which shows every problem.
    standing: ByTarget<ProblemResult>,
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

impl Watch<'_> {
    /// Returns only if it cannot go on.
    pub fn run(&self) -> Result<Infallible> {
        if let Some(Err((_, error))) = (self.find)()?.into_iter().find(Result::is_err) {
            return Err(error);
        }
        let (sender, messages) = mpsc::channel();
        let folders = Folders::new(sender.clone())?;
        let (sources, judged, last_failing, standing) = Default::default();
        let mut state =
            State { folders, sources, judged, last_failing, standing, sender, messages };
        let mut stale = self.look(&mut state)?;
        loop {
            while stale.is_empty() {
                _ = state.messages.recv();
                state.wait_for_quiet();
                stale = self.look(&mut state)?;
            }
            self.judge(&mut state, stale)?;
            stale = self.look(&mut state)?;
        }
    }

    /// The problems that differ from when they were last judged.
    fn look(&self, state: &mut State) -> Result<Vec<(Loaded, Fingerprint)>> {
        loop {
            let found =
                (self.find)().unwrap_or_else(|error| vec![Err(("workspace".into(), error))]);
            let problems = found.iter().map(|found| {
                let problem = layouts::load(found, self.overrides);
                let fingerprint = Fingerprint::of(&problem, self.options, &state.sources);
                (problem, fingerprint)
            });
            let mut problems: Vec<_> = problems.collect();

            let trees = found.iter().flatten().map(|target| &target.path);
            let trees = trees.chain(&self.overrides.cases).cloned();
            let fingerprints = problems.iter().map(|(_, fingerprint)| fingerprint);
            // What changed in a folder before it was watched has given no notice.
            if !state.folders.cover(&self.workspace, trees, fingerprints)? {
                let before = state.judged.len();
                state.judged.retain(|name, _| problems.iter().any(|(p, _)| name_of(p) == *name));
                let is_stale = |(p, now): &(Loaded, Fingerprint)| {
                    state.judged.get(&name_of(p)).is_none_or(|was| was.is_outdated_by(now))
                };
                let shows_a_lost_one = self.options.exhibits && state.judged.len() < before;
                if shows_a_lost_one && !problems.iter().any(is_stale) {
                    // Only a round rewrites the HTML report.
                    state.judged.clear();
                } else {
                    problems.retain(is_stale);
                }
                return Ok(problems);
            }
        }
    }

    /// Runs one round, and ends it early if a save makes it stale.
    fn judge(&self, state: &mut State, stale: Vec<(Loaded, Fingerprint)>) -> Result<()> {
        let mut problems = Vec::new();
        for (mut problem, fingerprint) in stale {
            state.judged.insert(name_of(&problem), fingerprint);
            if let Ok(problem) = &mut problem
                && let Ok(cases) = &mut problem.cases
                && let Some(name) = state.last_failing.get(&problem.target)
                && let Some(index) = cases.iter().position(|case| case.name == *name)
            {
                cases[..=index].rotate_right(1);
            }
            problems.push(problem);
        }
        let names: Vec<String> = problems.iter().map(name_of).collect();
        state.standing.retain(|name, _| state.judged.contains_key(name) && !names.contains(name));
        let round = Round::start(self, problems, state)?;
        let results = loop {
            match state.messages.recv().expect("the state holds a sender") {
                Message::Finished(results) => break results?,
                Message::Built(source, reading) => _ = state.sources.insert(source, reading),
                Message::Changed if round.is_stopped() => {}
                Message::Changed => {
                    state.wait_for_quiet();
                    if !self.look(state).inspect_err(|_| round.stop())?.is_empty() {
                        round.stop();
                    }
                }
            }
        };
        let Some(results) = results else {
            state.judged.retain(|name, _| !names.contains(name));
            return Ok(());
        };
        if self.options.exhibits {
            state.standing.extend(names.into_iter().zip(results.iter().cloned()));
        }
        for result in results {
            let solutions = result.solutions.iter();
            match solutions.clone().find_map(|solution| solution.surprises().next()) {
                Some(case) => _ = state.last_failing.insert(result.target, case.name.clone()),
                None if solutions.clone().all(|s| s.verdict() == Verdict::CompileError) => {}
                None => _ = state.last_failing.remove(&result.target),
            }
        }
        Ok(())
    }
}

impl State {
    fn wait_for_quiet(&self) {
        let since = Instant::now();
        let mut others = Vec::new();
        while since.elapsed() < LONGEST_WAIT_FOR_QUIET
            && let Ok(message) = self.messages.recv_timeout(QUIET)
        {
            others.push(message);
        }
        others.extend(self.messages.try_iter());
        others.retain(|message| !matches!(message, Message::Changed));
        others.into_iter().for_each(|message| _ = self.sender.send(message));
    }
}

/// Two problems that cannot be loaded may share a name, but their errors name their files.
fn name_of(problem: &Loaded) -> String {
    problem.as_ref().map_or_else(|(name, error)| format!("{name}: {error}"), |p| p.target.clone())
}
