//! Makes a failing input smaller, while it stays valid and keeps its verdict.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Instant;

use base::error::Result;
use base::threads::lock;
use model::{GeneratorArgs, InputSize, Shrinking, StressProgress, Verdict};
use runner::Cancel;
use shrink::{Guesses, Oracle, Position, Validation, is_simpler};

use super::test::StressTest;
use super::worker::{Failure, StressWorker};

/// How many seeds are tried at each smaller size, if edits follow and if they do not.
const SEEDS_BEFORE_EDITS: u64 = 8;
const SEEDS_ALONE: u64 = 48;

pub struct Shrunk {
    pub failure: Failure,
    pub ending: Shrinking,
    /// The generator did not print it.
    pub is_edited: bool,
}

struct Shrinker<'t, 'a, 'r> {
    test: &'t StressTest<'a, 'r>,
    deadline: Instant,
    best: Failure,
    /// Passes often guess alike.
    rejected: Mutex<HashSet<blake3::Hash>>,
}

pub fn shrink(test: &StressTest<'_, '_>, origin: GeneratorArgs, first: Failure) -> Result<Shrunk> {
    let validation = if test.programs.has_validator() {
        Some(Validation::Validator)
    } else {
        test.plan.shrink_unvalidated.then_some(Validation::None)
    };
    let deadline = Instant::now() + test.plan.budget();
    let mut shrinker = Shrinker { test, deadline, best: first.clone(), rejected: Mutex::default() };
    shrinker.show_best()?;
    shrinker
        .regenerate(origin, if validation.is_some() { SEEDS_BEFORE_EDITS } else { SEEDS_ALONE })?;
    let is_edited =
        validation.map_or(Ok(false), |validation| shrink::run(&mut shrinker, validation))?;

    let ending = match validation {
        _ if test.engine.is_stopped() => Shrinking::Interrupted,
        None => Shrinking::NoValidator,
        _ if shrinker.should_stop() => Shrinking::OutOfTime,
        _ => Shrinking::Complete,
    };
    let failure = shrinker.best;
    let is_flaky = ending != Shrinking::Interrupted
        && matches!(test.workers.alone(|worker, cancel| worker.repeat(&failure, cancel)), Ok(None));
    Ok(match failure.result.verdict {
        _ if !is_flaky => Shrunk { failure, ending, is_edited },
        // A wrong answer was wrong even if only once, but a busy machine can cause a time-out.
        Verdict::TimeLimit => Shrunk { failure: first, ending: Shrinking::Flaky, is_edited: false },
        _ => Shrunk { failure, ending: Shrinking::Flaky, is_edited },
    })
}

impl Shrinker<'_, '_, '_> {
    /// Looks for a failure among the generator's own inputs, at the smallest size that has one.
    fn regenerate(&mut self, origin: GeneratorArgs, seeds: u64) -> Result<()> {
        let grow =
            |&size: &u32| (size < origin.size).then(|| (size + 1 + size / 2).min(origin.size));
        for size in std::iter::successors(Some(1), grow) {
            let mut next = 0;
            loop {
                let offsets = (next..seeds).take_while(|_| !self.should_stop());
                let hits = self.test.workers.race(offsets, |worker, offset, cancel| {
                    let args = GeneratorArgs { seed: origin.seed.wrapping_add(offset), size };
                    let input = worker.generate(args, &|| cancel() || self.should_stop()).ok()?;
                    let is_wanted = is_simpler(&input, &self.best.input);
                    Some((offset, is_wanted.then(|| self.probe(worker, &input, cancel))??))
                })?;
                let Some(offset) = self.take_first(hits)? else { break };
                next = offset + 1;
            }
            if next > 0 {
                break;
            }
        }
        Ok(())
    }

    /// The failure on `input`, if it is of the same kind as the best. A guess may be beyond what
    /// the helpers can handle, so their faults only rule it out.
    fn probe(
        &self,
        worker: &mut StressWorker<'_>,
        input: &[u8],
        cancel: Cancel<'_>,
    ) -> Option<Failure> {
        let hash = blake3::hash(input);
        if lock(&self.rejected).contains(&hash) {
            return None;
        }
        let cancel = &|| cancel() || self.should_stop();
        let failure = worker.examine(input, cancel).ok().flatten().filter(|failure| {
            // Shrinking a time-out down to the very limit would give a case that often passes.
            let is_near_miss = failure.is_borderline
                && failure.result.usage.cpu > self.test.programs.solution.limits.time;
            failure.result.verdict == self.best.result.verdict && !is_near_miss
        });
        if failure.is_none() && !cancel() {
            lock(&self.rejected).insert(hash);
        }
        failure
    }

    fn take_first<Mark>(&mut self, hits: Vec<(Mark, Failure)>) -> Result<Option<Mark>> {
        let Some((mark, failure)) = hits.into_iter().next() else { return Ok(None) };
        self.best = failure;
        self.show_best()?;
        Ok(Some(mark))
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
        let hits = self.test.workers.race(guesses, |worker, (position, input), cancel| {
            let is_wanted = is_simpler(&input, &self.best.input);
            Some((position, is_wanted.then(|| self.probe(worker, &input, cancel))??))
        })?;
        self.take_first(hits)
    }
}
