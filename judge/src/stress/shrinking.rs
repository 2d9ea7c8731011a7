//! Makes a failing input smaller, while it stays valid and keeps its verdict.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Instant;

use base::error::Result;
use base::threads::lock;
use model::{GeneratorArgs, InputSize, ShrinkOutcome, StressProgress, Verdict};
use runner::Cancel;
use shrink::{Guesses, Oracle, Position, Validation, is_simpler};

use super::session::StressTest;
use super::worker::{Failure, StressWorker};

/// This many seeds are tried at each smaller size, if the input is to be edited afterwards.
const SEEDS_BEFORE_EDITS: u64 = 8;
/// More seeds are tried if the generator is the only source of smaller inputs.
const SEEDS_WITHOUT_EDITS: u64 = 48;

pub struct Shrunk {
    pub failure: Failure,
    pub ending: ShrinkOutcome,
    /// The input was made by the shrinker's edits, and not by the generator.
    pub is_edited: bool,
}

struct Shrinker<'t, 'a, 'r> {
    test: &'t StressTest<'a, 'r>,
    deadline: Instant,
    best: Failure,
    /// The inputs that were ruled out are remembered, since different passes often propose the
    /// same.
    rejected: Mutex<HashSet<blake3::Hash>>,
}

/// How edited inputs are checked, or `None` if the input must not be edited.
pub fn validation(test: &StressTest<'_, '_>) -> Option<Validation> {
    if test.programs.has_validator() {
        Some(Validation::Validator)
    } else {
        test.options.shrink_unvalidated.then_some(Validation::None)
    }
}

/// `origin` is what the generator was given, if it made the first input.
pub fn shrink(
    test: &StressTest<'_, '_>,
    origin: Option<GeneratorArgs>,
    first: Failure,
) -> Result<Shrunk> {
    let validation = validation(test);
    let deadline = Instant::now() + test.options.budget();
    let mut shrinker = Shrinker { test, deadline, best: first.clone(), rejected: Mutex::default() };
    shrinker.show_best()?;
    let seeds = if validation.is_some() { SEEDS_BEFORE_EDITS } else { SEEDS_WITHOUT_EDITS };
    if let Some(origin) = origin {
        shrinker.regenerate(origin, seeds)?;
    }
    let is_edited = match validation {
        Some(validation) => shrink::run(&mut shrinker, validation)?,
        None => false,
    };

    let ending = if test.engine.is_stopped() {
        ShrinkOutcome::Interrupted
    } else if validation.is_none() {
        ShrinkOutcome::NoValidator
    } else if shrinker.should_stop() {
        ShrinkOutcome::OutOfTime
    } else {
        ShrinkOutcome::Complete
    };
    let failure = shrinker.best;
    if ending == ShrinkOutcome::Interrupted || !passes_when_repeated(test, &failure) {
        return Ok(Shrunk { failure, ending, is_edited });
    }
    // A wrong answer was wrong even if only once, but a busy machine can cause a time-out.
    if failure.result.verdict == Verdict::TimeLimit {
        return Ok(Shrunk { failure: first, ending: ShrinkOutcome::Flaky, is_edited: false });
    }
    Ok(Shrunk { failure, ending: ShrinkOutcome::Flaky, is_edited })
}

fn passes_when_repeated(test: &StressTest<'_, '_>, failure: &Failure) -> bool {
    matches!(test.workers.run_alone(|worker, cancel| worker.repeat(failure, cancel)), Ok(None))
}

impl Shrinker<'_, '_, '_> {
    /// Looks for a failure among the generator's own inputs, at the smallest size that has one.
    fn regenerate(&mut self, origin: GeneratorArgs, seeds: u64) -> Result<()> {
        let next_size =
            |&size: &u32| (size < origin.size).then(|| (size + 1 + size / 2).min(origin.size));
        for size in std::iter::successors(Some(1), next_size) {
            let mut next = 0;
            loop {
                let offsets = (next..seeds).take_while(|_| !self.should_stop());
                let failures =
                    self.test.workers.try_until_found(offsets, |worker, offset, cancel| {
                        let args = GeneratorArgs { seed: origin.seed.wrapping_add(offset), size };
                        let input =
                            worker.generate(args, &|| cancel() || self.should_stop()).ok()?;
                        Some((offset, self.smaller_failure(worker, &input, cancel)?))
                    })?;
                let Some(offset) = self.take_first(failures)? else { break };
                next = offset + 1;
            }
            if next > 0 {
                break;
            }
        }
        Ok(())
    }

    /// The failure on `input`, if that is simpler than the best and gets the same verdict. An
    /// edited input may be beyond what the helpers can handle, so a helper's failure only rules it
    /// out.
    fn smaller_failure(
        &self,
        worker: &mut StressWorker<'_>,
        input: &[u8],
        cancel: Cancel<'_>,
    ) -> Option<Failure> {
        if !is_simpler(input, &self.best.input) {
            return None;
        }
        let hash = blake3::hash(input);
        if lock(&self.rejected).contains(&hash) {
            return None;
        }
        let cancel = &|| cancel() || self.should_stop();
        let failure = worker.test_input(input, cancel).ok().flatten().filter(|failure| {
            // Shrinking a time-out down to the very limit would give a case that often passes.
            let is_near_miss = failure.is_borderline_tle
                && failure.result.usage.cpu > self.test.programs.solution.limits.time;
            failure.result.verdict == self.best.result.verdict && !is_near_miss
        });
        if failure.is_none() && !cancel() {
            lock(&self.rejected).insert(hash);
        }
        failure
    }

    /// Makes the first of `failures` the best, and returns the key that came with it.
    fn take_first<Key>(&mut self, failures: Vec<(Key, Failure)>) -> Result<Option<Key>> {
        let Some((key, failure)) = failures.into_iter().next() else { return Ok(None) };
        self.best = failure;
        self.show_best()?;
        Ok(Some(key))
    }

    fn show_best(&self) -> Result<()> {
        self.test.progress(StressProgress::Shrinking(InputSize::of(&self.best.input)))
    }
}

impl Oracle for Shrinker<'_, '_, '_> {
    fn best(&self) -> &[u8] {
        &self.best.input
    }

    fn should_stop(&self) -> bool {
        self.test.engine.is_stopped() || Instant::now() >= self.deadline
    }

    fn adopt_first(&mut self, guesses: Guesses<'_>) -> Result<Option<Position>> {
        let guesses = guesses.take_while(|_| !self.should_stop());
        let failures =
            self.test.workers.try_until_found(guesses, |worker, (position, input), cancel| {
                Some((position, self.smaller_failure(worker, &input, cancel)?))
            })?;
        self.take_first(failures)
    }
}
