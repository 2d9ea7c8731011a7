//! The kinds of task, one file each. A kind decides how a solution is run on a case.

mod batch;
mod game;
mod interactive;
mod multi_pass;

use base::error::{Error, Result};
use model::{CaseResult, Task};
use runner::Cancel;

use super::capture::Captured;
use super::case::CaseOnDisk;
use super::judgement::JudgedRun;
use super::setup::JudgingSetup;
use super::worker::Worker;

/// Runs the solution on `case`, and finds its verdict. `None` means that a runner died.
pub fn run(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<JudgedRun>> {
    if setup.problem.pass_limit > 1 {
        multi_pass::run(worker, setup, case, |worker, setup, case| {
            run_once(worker, setup, case, cancel)
        })
    } else {
        run_once(worker, setup, case, cancel)
    }
}

fn run_once(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<JudgedRun>> {
    match setup.problem.task {
        Task::Batch => batch::run(worker, setup, case, cancel),
        Task::Interactive { .. } => interactive::run(worker, setup, case, cancel),
        Task::Game { players, .. } => game::run(worker, setup, players, case, cancel),
    }
}

/// The answer that a trusted solution gives to the input of `case`. No checker is asked.
pub fn solve(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    match setup.problem.task {
        Task::Batch => batch::solve(worker, setup, case, cancel),
        Task::Interactive { .. } => interactive::solve(worker, setup, case, cancel),
        Task::Game { .. } => Err(Error::at(&setup.problem.path, "a game has no answers")),
    }
}

/// Adds a transcript to the evidence of `result`, if the kind of task has one.
pub fn transcribe(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    result: &mut CaseResult,
    cancel: Cancel<'_>,
) {
    match setup.problem.task {
        Task::Batch | Task::Game { .. } => {}
        // A second run would record the first pass, which need not be the one that failed.
        Task::Interactive { .. } if setup.problem.pass_limit > 1 => {}
        Task::Interactive { .. } => interactive::transcribe(worker, setup, case, result, cancel),
    }
}
