//! Has a problem's checker judge the output that a worker holds.

use std::fs::File;

use base::error::{Context, Result};
use model::{Role, Verdict};
use runner::{Cancel, Ending, Input, Output};

use super::case::CaseOnDisk;
use super::evaluation::Evaluation;
use super::finding::Finding;
use super::helper;
use super::protocol::{HelperFiles, convention_of};
use super::worker::Worker;

/// The case is unchecked if it lacks an answer that is needed. `None` means that a runner was lost.
pub fn check(
    worker: &mut Worker<'_>,
    Evaluation { problem, helpers, .. }: Evaluation<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<Finding>> {
    let needs_answer = problem.helpers.checker.as_ref().is_none_or(|checker| checker.needs_answer);
    let checker = match helpers.get(Role::Checker) {
        Some(checker) if case.answer.is_some() || !needs_answer => checker,
        _ => return Ok(Some(Finding::new(Verdict::Unchecked, "the case has no answer file"))),
    };
    let convention = convention_of(problem.protocol);
    let raw = problem.io.raw;
    let files = HelperFiles {
        input: worker.staging.input_path(case, raw)?,
        answer: worker.staging.answer_path(case, raw)?,
        output: worker
            .staging
            .output_path(&worker.output, raw || convention.pipes_output_to_checker)?,
        folder: worker.scratch.path().to_owned(),
    };
    let input = if convention.pipes_output_to_checker {
        Input::File(File::open(&files.output).doing_to("read", &files.output)?)
    } else {
        Input::Empty
    };

    worker.scratch.make_empty()?;
    let command = checker.command(&case.rules, (convention.arguments)(files));
    let finished = worker.start(checker, &command, input, Output::Logged, cancel)?.finish()?;
    if finished.ending == Ending::Lost {
        return Ok(None);
    }
    Ok(Some(helper::finding_of(convention, checker, &finished, worker.scratch.path())))
}
