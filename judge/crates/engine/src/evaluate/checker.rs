//! Has a problem's checker judge the output that a worker holds.

use std::fs::File;

use base::error::{Context, Result};
use model::{Role, Verdict};
use runner::{Cancel, Ending, Input, Output};

use super::case::CaseOnDisk;
use super::helper;
use super::judgement::Judgement;
use super::protocol::{HelperFiles, spec_of};
use super::setup::JudgingSetup;
use super::worker::Worker;

/// The case is unchecked if it lacks an answer that is needed. `None` means that a runner died.
pub fn check(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<Judgement>> {
    let problem = setup.problem;
    let checker = match &problem.helpers.checker {
        Some(checker) if case.answer.is_some() || !checker.needs_answer => {
            setup.helper(Role::Checker)
        }
        _ => return Ok(Some(Judgement::new(Verdict::Unchecked, "the case has no answer file"))),
    };
    let spec = spec_of(problem.protocol);
    let raw = problem.io.raw;
    let folder = worker.prepare_helper_folder(setup.is_later_pass)?;
    let files = HelperFiles {
        input: worker.staging.input_path(case, raw)?,
        answer: worker.staging.answer_path(case, raw)?,
        output: worker.staging.output_path(&worker.output, raw || spec.pipes_output_to_checker)?,
        folder: folder.clone(),
    };
    let input = if spec.pipes_output_to_checker {
        Input::File(File::open(&files.output).doing_to("read", &files.output)?)
    } else {
        Input::Empty
    };

    let command = checker.command(&case.rules, (spec.arguments)(files));
    let finished = worker
        .start_in(worker.helper_scratch(), checker, &command, input, Output::Logged, cancel)?
        .finish()?;
    if finished.ending == Ending::RunnerDied {
        return Ok(None);
    }
    Ok(Some(helper::judgement_of(problem, case, checker, &finished, &folder)))
}
