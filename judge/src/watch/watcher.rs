//! The loop of a watch: waits for a change, finds the problems that it affects, and judges them.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use base::error::Result;
use engine::Options;
use engine::toolchain::Cache;
use model::{Bytes, Loaded, ProblemResult, Reporter, Verdict};

use super::folders::Folders;
use super::message::Message;
use super::problems::{Current, Origin, Problems};
use super::round::{Round, Work};

/// A save is often several steps: rename, write, set the mode. It is over after this much quiet.
const QUIET_PERIOD: Duration = Duration::from_millis(20);
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_millis(60);

/// What is to be watched, and how it is judged and reported.
pub struct Watch<'a> {
    pub origin: Origin<'a>,
    pub work: Work,
    pub reporter: &'a NewReporter<'a>,
    pub options: Options,
    pub cache_size: Bytes,
}

/// Makes the reporter of one round, given its requests and the other problems' earlier results.
type NewReporter<'a> = dyn Fn(&[Loaded], Vec<ProblemResult>) -> Box<dyn Reporter> + 'a;

/// How a round ended. It has no results if it was stopped before it had reported them.
type RoundEnd = Result<Option<Vec<ProblemResult>>>;

/// The maps are keyed as the problems are.
struct State<'a> {
    problems: Problems<'a>,
    last_failing_case: BTreeMap<String, String>,
    /// Results are kept only for an HTML report, which shows every problem.
    results: BTreeMap<String, ProblemResult>,
    /// The cache may lie in a watched folder, and its changes do not count.
    cache_folder: PathBuf,
    sender: Sender<Message>,
    messages: Receiver<Message>,
}

impl Watch<'_> {
    /// Returns only if it cannot go on.
    pub fn run(&self) -> Result<Infallible> {
        if let Some(failure) = (self.origin.find)()?.into_iter().find_map(Result::err) {
            return Err(failure.error);
        }
        let (sender, messages) = mpsc::channel();
        let mut state = State {
            problems: Problems::new(&self.origin, self.options, Folders::new(sender.clone())?),
            last_failing_case: BTreeMap::new(),
            results: BTreeMap::new(),
            cache_folder: Cache::open(self.cache_size)?.root().to_owned(),
            sender,
            messages,
        };
        loop {
            let stale = self.stale_problems(&mut state)?;
            if stale.is_empty() {
                state.receive(!state.problems.has_unchecked());
            } else {
                self.judge(&mut state, stale)?;
            }
        }
    }

    fn stale_problems(&self, state: &mut State<'_>) -> Result<Vec<Current>> {
        state.problems.stale(&Cache::open(self.cache_size)?)
    }

    /// Runs one round, and ends it early if a save makes it stale.
    fn judge(&self, state: &mut State<'_>, stale: Vec<Current>) -> Result<()> {
        let mut keys = Vec::new();
        let mut requests = Vec::new();
        for problem in stale {
            let (key, mut loaded) = state.problems.start_judging(problem);
            if let Ok(request) = &mut loaded {
                request.first_case = state.last_failing_case.get(&key).cloned();
            }
            state.results.remove(&key);
            keys.push(key);
            requests.push(loaded);
        }
        state.results.retain(|key, _| state.problems.is_judged(key));

        let reporter = (self.reporter)(&requests, state.results.values().cloned().collect());
        let cache = Cache::open(self.cache_size)?;
        let work = Arc::clone(&self.work);
        let round =
            Round::start(work, requests, cache, self.options, reporter, state.sender.clone())?;
        let Some(results) = self.wait_for_round(state, &round).inspect_err(|_| round.stop())?
        else {
            state.problems.cancel_judging(&keys);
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

    fn wait_for_round(&self, state: &mut State<'_>, round: &Round) -> RoundEnd {
        loop {
            let wait = round.is_stopped() || !state.problems.has_unchecked();
            if let Some(end) = state.receive(wait) {
                return end;
            }
            if !round.is_stopped() && !self.stale_problems(state)?.is_empty() {
                round.stop();
            }
        }
    }
}

impl State<'_> {
    /// Notes what the next message says, and the other events of the same save.
    /// Returns the end of the round if that is among them.
    fn receive(&mut self, wait: bool) -> Option<RoundEnd> {
        let first = if wait { self.messages.recv().ok() } else { self.messages.try_recv().ok() };
        let mut received = Vec::from_iter(first);
        let since = Instant::now();
        while received.iter().any(|message| matches!(message, Message::Changed(_)))
            && since.elapsed() < LONGEST_WAIT_FOR_QUIET
            && let Ok(message) = self.messages.recv_timeout(QUIET_PERIOD)
        {
            received.push(message);
        }
        received.extend(self.messages.try_iter());

        let mut changes = Vec::new();
        let mut end = None;
        for message in received {
            match message {
                Message::Changed(change) if change.path.starts_with(&self.cache_folder) => {}
                Message::Changed(change) => changes.push(change),
                Message::EventsLost => self.problems.suspect_all(),
                Message::Built(build) => self.problems.note_build(*build),
                Message::Finished(results) => end = Some(results),
            }
        }
        self.problems.note_changes(&changes);
        end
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
