//! Runs the generator from small sizes up, until the solution fails.

use std::fs;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use base::error::{Error, Result};
use base::paths::shown;
use base::threads::lock;
use model::{GeneratorArgs, Notice, SearchProgress, StressProgress};
use runner::Cancel;

use super::plan::Plan;
use super::test::StressTest;
use super::worker::{Failure, RunError, StressWorker};

/// How many runs it takes to climb from size 1 to the largest. Then the climb starts again.
const CLIMB: u64 = 128;

/// How often a brute may time out at size 1, before it has answered anything.
const TRIES_AT_SIZE_ONE: u64 = 3;

struct Search<'t, 'a, 'r> {
    test: &'t StressTest<'a, 'r>,
    started: Instant,
    /// The largest size that is still tried.
    cap: u32,
    /// Of the runs up to the last hit.
    settled: SearchProgress,
    /// Of those and the later runs that have passed so far.
    passed: Mutex<SearchProgress>,
    first_input: OnceLock<Vec<u8>>,
    inputs_vary: AtomicBool,
}

/// A run that did not simply pass.
struct Hit {
    run: u64,
    args: GeneratorArgs,
    /// Unless the generator failed.
    input: Option<Vec<u8>>,
    outcome: Result<Failure, RunError>,
}

/// The progress that it took, and the first failure if there is one.
pub fn search(
    test: &StressTest<'_, '_>,
) -> Result<(SearchProgress, Option<(GeneratorArgs, Failure)>)> {
    let (settled, passed, first_input, inputs_vary) = Default::default();
    let (started, cap) = (Instant::now(), test.plan.max_size);
    let mut search = Search { test, started, cap, settled, passed, first_input, inputs_vary };
    let found = search.first_failure()?;
    if found.is_none() && search.settled.runs > 1 && !search.inputs_vary.into_inner() {
        test.notice(Notice::GeneratorNeverVaries)?;
    }
    Ok((SearchProgress { elapsed: started.elapsed(), ..search.settled }, found))
}

impl Search<'_, '_, '_> {
    fn first_failure(&mut self) -> Result<Option<(GeneratorArgs, Failure)>> {
        let StressTest { plan, workers, engine, .. } = self.test;
        let (mut next, mut time_out) = (0, None);
        // Found beyond a run on which the brute then timed out. It counts if nothing else is found.
        let mut spare = None;
        loop {
            *lock(&self.passed) = self.settled;
            // A run that has begun is seen through, since it may be the one that hangs.
            let has_time = |&run: &u64| run == 0 || self.started.elapsed() < plan.search_time();
            let runs = (next..plan.runs.unwrap_or(u64::MAX)).take_while(has_time);
            let hits =
                workers.race(runs, |worker, run, cancel| self.attempt(worker, run, cancel))?;
            let mut hits = hits.into_iter();
            let Some(Hit { run, args, input, outcome }) = hits.next() else { break };
            let sure = hits.find_map(|hit| {
                Some((hit.args, hit.outcome.ok().filter(|failure| !failure.is_borderline)?))
            });
            spare = spare.or(sure);
            (next..run).for_each(|run| count(&mut self.settled, args_for(plan, run, self.cap)));
            next = run + 1;

            let confirmed = outcome.and_then(|failure| match failure.is_borderline {
                true => workers.alone(|worker, cancel| worker.repeat(&failure, cancel)),
                false => Ok(Some(failure)),
            });
            match confirmed {
                Ok(failure) => {
                    count(&mut self.settled, args);
                    if let Some(failure) = failure {
                        return Ok(Some((args, failure)));
                    }
                }
                Err(RunError::BruteTimedOut(error)) => {
                    let error = self.blame(error, args, None);
                    if self.settled.runs == 0 && args.size == 1 && next >= TRIES_AT_SIZE_ONE {
                        return Err(error);
                    }
                    time_out = Some(error);
                    self.lower_cap(args)?;
                }
                Err(RunError::Helper(error)) => return Err(self.blame(error, args, input)),
                Err(RunError::Cancelled) => {}
            }
        }
        self.settled = *lock(&self.passed);
        let is_in_vain = self.settled.runs == 0 && spare.is_none() && !engine.is_stopped();
        time_out.filter(|_| is_in_vain).map_or(Ok(spare), Err)
    }

    /// `None` if the solution passed.
    fn attempt(&self, worker: &mut StressWorker<'_>, run: u64, cancel: Cancel<'_>) -> Option<Hit> {
        let args = args_for(self.test.plan, run, self.cap);
        let (examined, input) = match worker.generate(args, cancel) {
            Err(error) => (Err(error), None),
            Ok(input) => {
                let differs = *self.first_input.get_or_init(|| input.clone()) != input;
                self.inputs_vary.fetch_or(differs, Relaxed);
                (worker.examine(&input, cancel), Some(input))
            }
        };
        let outcome = match examined {
            Err(RunError::Cancelled) => return None,
            Err(error) => Err(error),
            Ok(Some(failure)) => Ok(failure),
            Ok(None) => Err(self.note_pass(args).err()?.into()),
        };
        Some(Hit { run, args, input, outcome })
    }

    fn note_pass(&self, args: GeneratorArgs) -> Result<()> {
        let mut passed = lock(&self.passed);
        count(&mut passed, args);
        let progress = SearchProgress { elapsed: self.started.elapsed(), ..*passed };
        self.test.progress(StressProgress::Searching(progress))
    }

    /// Steps back by one at first, and further after that, since each time-out is costly.
    fn lower_cap(&mut self, GeneratorArgs { size, .. }: GeneratorArgs) -> Result<()> {
        if size == 1 {
            // There is no smaller size, so the fault is this input's and says nothing of others.
            return self.test.notice(Notice::BruteTimedOut { size, new_max_size: None });
        }
        let is_first = self.cap == self.test.plan.max_size;
        let cap = if is_first { size - 1 } else { size * 3 / 4 };
        self.cap = cap;
        self.test.notice(Notice::BruteTimedOut { size, new_max_size: Some(cap) })
    }

    /// Says on which input a helper failed, and keeps that input if it can.
    fn blame(
        &self,
        error: Error,
        GeneratorArgs { seed, size }: GeneratorArgs,
        input: Option<Vec<u8>>,
    ) -> Error {
        let StressTest { engine, programs, .. } = self.test;
        let generator = shown(programs.generator().program.source());
        let mut origin = format!("{generator} was given seed {seed} and size {size}");
        let folder = engine.cache.outputs_of(&programs.problem.path);
        let path = folder.join("generated.in");
        let keep = |input| fs::create_dir_all(&folder).and_then(|()| fs::write(&path, input));
        if input.is_some_and(|input| keep(input).is_ok()) {
            origin += &format!("; what it printed is in {}", shown(&path));
        }
        let help = error.help.as_ref().map_or(origin.clone(), |help| format!("{origin}; {help}"));
        error.help(help)
    }
}

fn count(progress: &mut SearchProgress, args: GeneratorArgs) {
    progress.runs += 1;
    progress.largest_size = progress.largest_size.max(args.size);
}

/// Sizes grow with the cube of the way climbed, so that nearly half of the runs stay in the lowest
/// tenth: most faults show there, and the runs are cheap.
fn args_for(plan: &Plan, run: u64, cap: u32) -> GeneratorArgs {
    const FINENESS: u64 = 1 << 8;
    let seed = plan.seed.wrapping_add(run);
    let climb = plan.runs.map_or(CLIMB, |runs| runs.min(CLIMB));
    let step = run % climb;
    // Without this offset, each climb would skip the same large sizes.
    let offset = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56;
    let (way, whole) = (u128::from(step * FINENESS + offset), u128::from((climb - 1) * FINENESS));
    let size = match step {
        0 => 1,
        _ if step == climb - 1 => cap,
        _ => 1 + (u128::from(cap) * way.pow(3) / whole.pow(3)) as u32,
    };
    GeneratorArgs { seed, size }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn sizes(runs: u64, cap: u32) -> Vec<u32> {
        let plan = Plan {
            generator: None,
            against: None,
            seed: u64::MAX - 5,
            runs: Some(runs),
            time: None,
            max_size: cap,
            shrink_unvalidated: false,
        };
        (0..runs).map(|run| args_for(&plan, run, cap).size).collect()
    }

    #[test]
    fn even_a_short_search_climbs_from_size_one_to_the_largest() {
        for (runs, cap) in [(2, 100), (10, 1), (50, 7), (128, 100), (100, u32::MAX)] {
            let sizes = sizes(runs, cap);
            assert!(sizes.is_sorted(), "{sizes:?}");
            assert_eq!((sizes[0], sizes[sizes.len() - 1]), (1, cap));
        }
    }

    #[test]
    fn a_long_search_tries_every_size() {
        assert_eq!(BTreeSet::from_iter(sizes(3000, 100)), BTreeSet::from_iter(1..=100));
    }
}
