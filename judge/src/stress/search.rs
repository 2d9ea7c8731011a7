//! Runs the generator from small sizes up, until the solution fails.

use std::fs;
use std::sync::Mutex;
use std::time::Instant;

use base::error::{Error, Result};
use base::paths::display_path;
use base::threads::lock;
use model::{GeneratorArgs, Notice, SearchProgress, StressProgress};
use runner::Cancel;

use super::inputs_seen::{Example, InputsSeen};
use super::session::StressTest;
use super::sizes::args_for;
use super::worker::{Failure, RunError, StressWorker};

/// The search gives up if the brute times out this often at size 1 without ever answering.
const TRIES_AT_SIZE_ONE: u64 = 3;

pub struct SearchResult {
    pub progress: SearchProgress,
    pub seen: InputsSeen,
    pub found: Option<GeneratedFailure>,
}

/// A failure of the solution, and the generator's arguments for the input that caused it.
pub struct GeneratedFailure {
    pub args: GeneratorArgs,
    pub failure: Failure,
}

struct Search<'t, 'a, 'r> {
    test: &'t StressTest<'a, 'r>,
    started: Instant,
    /// The largest size that is still tried.
    max_size: u32,
    /// This counts the runs up to the latest failed one, which are the same on any number of cores.
    settled: SearchProgress,
    /// This counts the settled runs, and the later ones that have passed so far.
    passed: Mutex<SearchProgress>,
    /// The inputs on which the solution has passed.
    seen: Mutex<InputsSeen>,
}

/// A run in which the solution or a helper failed.
struct FailedRun {
    run: u64,
    args: GeneratorArgs,
    /// There is no input if it was the generator that failed.
    input: Option<Vec<u8>>,
    outcome: Result<Failure, RunError>,
}

impl FailedRun {
    /// The solution's failure, unless a busy machine could have caused it.
    fn into_certain_failure(self) -> Option<GeneratedFailure> {
        match self.outcome {
            Ok(failure) if !failure.is_borderline_tle => {
                Some(GeneratedFailure { args: self.args, failure })
            }
            _ => None,
        }
    }
}

pub fn search(test: &StressTest<'_, '_>) -> Result<SearchResult> {
    let mut search = Search {
        test,
        started: Instant::now(),
        max_size: test.options.max_size,
        settled: SearchProgress::default(),
        passed: Mutex::default(),
        seen: Mutex::default(),
    };
    let found = search.first_failure()?;
    let seen = std::mem::take(&mut *lock(&search.seen));
    let progress = SearchProgress { elapsed: search.started.elapsed(), ..search.settled };
    Ok(SearchResult { progress, seen, found })
}

impl Search<'_, '_, '_> {
    fn first_failure(&mut self) -> Result<Option<GeneratedFailure>> {
        let StressTest { options, workers, engine, .. } = self.test;
        let mut next_run = 0;
        let mut brute_time_out = None;
        // A later run can fail before the brute times out on an earlier one. That failure is the
        // result if the rest of the search finds none.
        let mut fallback = None;
        loop {
            *lock(&self.passed) = self.settled;
            // Time is checked only between runs, since a run in progress may be the one that hangs.
            let has_time = |&run: &u64| run == 0 || self.started.elapsed() < options.search_time();
            let runs = (next_run..options.runs.unwrap_or(u64::MAX)).take_while(has_time);
            let mut failed_runs = workers
                .try_until_found(runs, |worker, run, cancel| self.attempt(worker, run, cancel))?
                .into_iter();
            let Some(FailedRun { run, args, input, outcome }) = failed_runs.next() else { break };
            if fallback.is_none() {
                fallback = failed_runs.find_map(FailedRun::into_certain_failure);
            }
            for passed_run in next_run..run {
                count(&mut self.settled, args_for(options, passed_run, self.max_size));
            }
            next_run = run + 1;

            match outcome.and_then(|failure| self.confirm(failure)) {
                Ok(failure) => {
                    count(&mut self.settled, args);
                    if let Some(failure) = failure {
                        return Ok(Some(GeneratedFailure { args, failure }));
                    }
                    self.remember(args, input.as_deref());
                }
                Err(RunError::BruteTimedOut(error)) => {
                    let error = self.with_origin(error, args, None);
                    if self.settled.runs == 0 && args.size == 1 && next_run >= TRIES_AT_SIZE_ONE {
                        return Err(error);
                    }
                    brute_time_out = Some(error);
                    self.lower_max_size(args)?;
                }
                Err(RunError::Helper(error)) => return Err(self.with_origin(error, args, input)),
                Err(RunError::Cancelled) => {}
            }
        }
        self.settled = *lock(&self.passed);
        let judged_nothing = self.settled.runs == 0 && fallback.is_none();
        match brute_time_out {
            Some(error) if judged_nothing && !engine.is_stopped() => Err(error),
            _ => Ok(fallback),
        }
    }

    /// Repeats a borderline time-out with nothing else running. Returns `None` if it then passes.
    fn confirm(&self, failure: Failure) -> Result<Option<Failure>, RunError> {
        if failure.is_borderline_tle {
            self.test.workers.run_alone(|worker, cancel| worker.repeat(&failure, cancel))
        } else {
            Ok(Some(failure))
        }
    }

    /// Makes one run. Returns `None` if the solution passed, or if the run was cancelled.
    fn attempt(
        &self,
        worker: &mut StressWorker<'_>,
        run: u64,
        cancel: Cancel<'_>,
    ) -> Option<FailedRun> {
        let args = args_for(self.test.options, run, self.max_size);
        let (examined, input) = match worker.generate(args, cancel) {
            Err(error) => (Err(error), None),
            Ok(input) => (worker.test_input(&input, cancel), Some(input)),
        };
        let outcome = match examined {
            Err(RunError::Cancelled) => return None,
            Err(error) => Err(error),
            Ok(Some(failure)) => Ok(failure),
            Ok(None) => match self.count_pass(args, input.as_deref()) {
                Ok(()) => return None,
                Err(error) => Err(error.into()),
            },
        };
        Some(FailedRun { run, args, input, outcome })
    }

    fn remember(&self, args: GeneratorArgs, input: Option<&[u8]>) {
        if let Some(example) = input.map(|input| Example::new(args, input)) {
            lock(&self.seen).add(example);
        }
    }

    fn count_pass(&self, args: GeneratorArgs, input: Option<&[u8]>) -> Result<()> {
        self.remember(args, input);
        let mut passed = lock(&self.passed);
        count(&mut passed, args);
        let progress = SearchProgress { elapsed: self.started.elapsed(), ..*passed };
        self.test.progress(StressProgress::Searching(progress))
    }

    /// Steps back by one at first, and further after that, since each time-out is costly.
    fn lower_max_size(&mut self, GeneratorArgs { size, .. }: GeneratorArgs) -> Result<()> {
        if size == 1 {
            // There is no smaller size, so the fault is this input's and says nothing of others.
            return self.test.notice(Notice::BruteTimedOut { size, new_max_size: None });
        }
        let is_first_time_out = self.max_size == self.test.options.max_size;
        self.max_size = if is_first_time_out { size - 1 } else { size * 3 / 4 };
        self.test.notice(Notice::BruteTimedOut { size, new_max_size: Some(self.max_size) })
    }

    /// Adds to a helper's error which input it failed on, and saves that input if it can.
    fn with_origin(
        &self,
        error: Error,
        GeneratorArgs { seed, size }: GeneratorArgs,
        input: Option<Vec<u8>>,
    ) -> Error {
        let StressTest { engine, programs, .. } = self.test;
        let generator = display_path(programs.generator().program.source());
        let mut origin = format!("{generator} was given seed {seed} and size {size}");
        let folder = engine.cache.outputs_of(&programs.problem.path);
        let path = folder.join("generated.in");
        let keep = |input| fs::create_dir_all(&folder).and_then(|()| fs::write(&path, input));
        if input.is_some_and(|input| keep(input).is_ok()) {
            origin += &format!("; what it printed is in {}", display_path(&path));
        }
        let help = error.help.as_ref().map_or(origin.clone(), |help| format!("{origin}; {help}"));
        error.help(help)
    }
}

fn count(progress: &mut SearchProgress, args: GeneratorArgs) {
    progress.runs += 1;
    progress.largest_size = progress.largest_size.max(args.size);
}
