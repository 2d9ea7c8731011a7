//! A batch task: the solution reads the whole input, and its output is compared or checked.

use base::error::{Context, Result};
use base::text::open_case_file;
use model::Verdict;
use runner::{Cancel, Ending};

use crate::evaluate::capture::{Captured, capture};
use crate::evaluate::case::CaseOnDisk;
use crate::evaluate::judgement::{JudgedRun, Judgement};
use crate::evaluate::setup::JudgingSetup;
use crate::evaluate::worker::Worker;
use crate::evaluate::{checker, ending};

pub fn run(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<JudgedRun>> {
    let JudgingSetup { problem, solution, .. } = setup;
    let answer_to_compare = match problem.helpers.checker {
        Some(_) => None,
        None => case.answer.as_deref(),
    };
    let command = solution.command(&case.rules, Vec::new());
    let input = Some(&*case.input);
    let (finished, divergence) =
        worker.run_for_output(solution, &command, &problem.io, input, answer_to_compare, cancel)?;
    if finished.ending == Ending::RunnerDied {
        return Ok(None);
    }

    let equal_answer = if divergence.is_none() { answer_to_compare } else { None };
    let judgement = if let Some(failure) = ending::failure(&finished, solution, &problem.io) {
        failure
    } else if let Some(divergence) = divergence {
        let mismatch =
            worker.comparer.find_mismatch(divergence, &worker.output, case.rules.comparison);
        Judgement::of_comparison(mismatch.doing("compare the output")?)
    } else if equal_answer.is_some() {
        Judgement::new(Verdict::Accepted, "")
    } else {
        let Some(judgement) = checker::check(worker, setup, case, cancel)? else {
            return Ok(None);
        };
        judgement
    };
    // An output that equalled the answer was never stored, so the answer stands in for it.
    if let Some(answer) = equal_answer
        && setup.wants_evidence_of(judgement.verdict)
    {
        worker.store_output(open_case_file(answer, problem.io.raw).doing_to("read", answer)?)?;
    }
    Ok(Some(JudgedRun { finished, judgement }))
}

/// The answer is what the solution prints.
pub fn solve(
    worker: &mut Worker<'_>,
    JudgingSetup { problem, solution, .. }: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    let command = solution.command(&case.rules, Vec::new());
    capture(worker, solution, &command, &problem.io, Some(&case.input), cancel)
}
