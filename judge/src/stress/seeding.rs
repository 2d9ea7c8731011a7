//! Finds out whether a generator's input follows from its seed, by running it a few more times.

use std::time::{Duration, Instant, SystemTime};

use model::{GeneratorArgs, Seeding};

use super::inputs_seen::{Example, InputsSeen};
use super::session::StressTest;

/// This many runs are repeated, since a generator with few inputs can repeat one by chance.
const REPEATS: usize = 12;

/// A generator seems to ignore its seed once this many other seeds have changed nothing.
const OTHER_SEEDS: u64 = 32;

/// A slow generator gets no further run in a trial after this long.
const TRIAL_TIME: Duration = Duration::from_secs(1);

/// The clock that gives whole seconds lags behind the exact one by less than this.
const CLOCK_LAG: Duration = Duration::from_millis(20);

/// Examines the generator of a search that found nothing.
pub fn of_search(test: &StressTest<'_, '_>, seen: &InputsSeen) -> Seeding {
    let ignores_seed = !seen.varies_at_one_size()
        && seen.examples().next().is_some_and(|largest| {
            let GeneratorArgs { seed, size } = largest.args;
            let with_other_seed = |offset| Example {
                args: GeneratorArgs { seed: seed.wrapping_add(offset), size },
                ..largest
            };
            all_hold(test, (1..=OTHER_SEEDS).map(with_other_seed))
        });
    // This comes last, so that it also sees a change that the clock made in the trial above.
    if !is_repeatable(test, seen.examples()) {
        Seeding::Unrepeatable
    } else if ignores_seed {
        Seeding::Ignored
    } else {
        Seeding::Sound
    }
}

/// Examines only whether the generator prints a failure's input again. It had printed that by
/// `printed_at`.
pub fn of_failure(test: &StressTest<'_, '_>, origin: Example, printed_at: SystemTime) -> Seeding {
    // A generator that is seeded with `time(0)` repeats itself until the next second begins.
    let since_epoch = printed_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let rest_of_second = Duration::from_secs(since_epoch.as_secs() + 1) - since_epoch;
    let passed = printed_at.elapsed().unwrap_or_default();
    std::thread::sleep((rest_of_second + CLOCK_LAG).saturating_sub(passed));
    if is_repeatable(test, std::iter::once(origin)) {
        Seeding::Sound
    } else {
        Seeding::Unrepeatable
    }
}

fn is_repeatable(test: &StressTest<'_, '_>, runs: impl Iterator<Item = Example> + Clone) -> bool {
    all_hold(test, runs.cycle().take(REPEATS))
}

/// Whether the generator prints what each example says. Ctrl-C does not cancel this, since that is
/// a usual way to end a search.
fn all_hold(test: &StressTest<'_, '_>, examples: impl Iterator<Item = Example>) -> bool {
    let started = Instant::now();
    test.workers.run_alone(|worker, _| {
        examples.take_while(|_| started.elapsed() < TRIAL_TIME).all(|Example { args, hash }| {
            let input = worker.generate(args, &|| false);
            input.is_ok_and(|input| Example::new(args, &input).hash == hash)
        })
    })
}
