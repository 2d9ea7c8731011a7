//! Compares by CPU time. A round is one generated input, or else all the cases together.

use std::time::Duration;

use base::error::Result;
use engine::evaluate::CaseOnDisk;
use model::{Entry, Goal, Measure, Request, Round, RoundInputs};
use runner::Cancel;

use super::plan::{Plan, RoundInput};
use crate::versus::options::VersusOptions;
use crate::versus::worker::VersusWorker;

/// The cases can be repeated, since each run is a new measurement of the time that they take.
pub fn plan(request: &Request, options: &VersusOptions) -> Result<Plan> {
    let of_cases = |cases| RoundInputs::AllCases { cases };
    Plan::on_seeds_or_cases(request, options, (Measure::Time, Some(Goal::Min)), of_cases)
}

pub fn play(
    worker: &mut VersusWorker<'_>,
    input: RoundInput,
    round: &mut Round,
    cancel: Cancel<'_>,
) -> Result<()> {
    let cases = input.cases(worker, round, cancel)?;
    // The first to run warms the caches for the rest, so the contenders take turns at that.
    let mut order = Vec::from_iter(0..worker.programs.contenders.len());
    let first = round.number as usize % order.len();
    order.rotate_left(first);
    let entries = order.into_iter().map(|contender| total_time(worker, contender, &cases, cancel));
    let mut entries = entries.collect::<Result<Vec<_>>>()?;
    entries.rotate_right(first);
    round.matches.push(entries);
    Ok(())
}

/// A contender that fails on any of `cases` has no time.
fn total_time(
    worker: &mut VersusWorker<'_>,
    contender: usize,
    cases: &[CaseOnDisk],
    cancel: Cancel<'_>,
) -> Result<Entry> {
    let mut total = Duration::ZERO;
    let mut entry = Entry::default();
    for case in cases {
        let result = worker.judge(contender, case, cancel)?;
        total += result.usage.cpu;
        entry = Entry::new(contender, result, Some(total.as_micros() as f64 / 1000.0));
        if let Some(failure) = &mut entry.failure {
            failure.case = Some(case.name.clone()).filter(|name| !name.is_empty());
            break;
        }
    }
    Ok(entry)
}
