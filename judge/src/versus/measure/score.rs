//! Compares by score. A round is one input, on which each contender runs once.

use base::error::Result;
use model::{Entry, Goal, Measure, Request, Round, RoundInputs};
use runner::Cancel;

use super::plan::{Plan, RoundInput};
use crate::versus::options::VersusOptions;
use crate::versus::worker::VersusWorker;

/// A case is played once, since a second run would most often give the same scores again.
pub fn plan(request: &Request, options: &VersusOptions) -> Result<Plan> {
    let goal = request.problem.goal.filter(|&goal| goal != Goal::Unstated);
    let of_cases = |cases| RoundInputs::EachCase { cases };
    Plan::on_seeds_or_cases(request, options, (Measure::Score, goal), of_cases)
}

pub fn play(
    worker: &mut VersusWorker<'_>,
    input: RoundInput,
    round: &mut Round,
    cancel: Cancel<'_>,
) -> Result<()> {
    for case in input.cases(worker, round, cancel)?.iter() {
        let entries = (0..worker.programs.contenders.len()).map(|contender| {
            let result = worker.judge(contender, case, cancel)?;
            let score = result.score;
            Ok(Entry::new(contender, result, score))
        });
        round.matches.push(entries.collect::<Result<_>>()?);
    }
    Ok(())
}
