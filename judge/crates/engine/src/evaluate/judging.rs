//! Judges one solution on one case, and gathers the evidence for the verdict.

use std::io::{self, Read};
use std::path::Path;

use base::error::{Context, Error, Result};
use base::text::{CrlfToLf, open_case_file};
use model::{Bytes, CaseResult, Evidence, Mismatch, Preview, Role, Task, Verdict};
use runner::{Bound, Cancel, Ending};

use super::case::CaseOnDisk;
use super::judgement::{JudgedRun, Judgement};
use super::protocol::spec_of;
use super::runnable::Runnable;
use super::setup::JudgingSetup;
use super::worker::Worker;
use super::{ending, file_hints, runtime_hints, site_hints, task, uncaught};

/// This many bytes of an input or an output are kept to be shown.
const PREVIEW_BYTES: u64 = 2 << 10;

pub struct TentativeResult {
    pub result: CaseResult,
    /// The result is a TLE that a busy machine could have caused.
    pub is_borderline_tle: bool,
}

impl TentativeResult {
    /// The attempt at a case that was not wanted any more when its turn came.
    pub fn cancelled(case: &CaseOnDisk) -> Self {
        let Judgement { verdict, message, .. } = Judgement::cancelled();
        Self { result: CaseResult::new(&case.name, verdict, message), is_borderline_tle: false }
    }
}

/// Whatever goes wrong on the judge's side is JE. A cancelled case is SKIPPED.
pub fn judge(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> TentativeResult {
    let run = worker.retry_if_runner_died(|worker| task::run(worker, setup, case, cancel));
    let tentative =
        check_unedited(setup).and(run).and_then(|run| conclude(worker, setup, case, run));
    tentative.unwrap_or_else(|Error { message, help, .. }| TentativeResult {
        result: CaseResult {
            hint: help,
            ..CaseResult::new(&case.name, Verdict::JudgeError, message)
        },
        is_borderline_tle: false,
    })
}

fn check_unedited(JudgingSetup { solution, helpers, .. }: JudgingSetup<'_>) -> Result<()> {
    let used = [Role::Checker, Role::Interactor, Role::Referee].map(|role| helpers.get(role));
    used.into_iter().flatten().chain([solution]).try_for_each(Runnable::check_unedited)
}

fn conclude(
    worker: &Worker<'_>,
    setup: JudgingSetup<'_>,
    case: &CaseOnDisk,
    JudgedRun { finished, judgement }: JudgedRun,
) -> Result<TentativeResult> {
    let JudgingSetup { problem, solution, .. } = setup;
    let Judgement { verdict, award, message, hint, mismatch } =
        ending::explain_rejection(judgement, &finished, solution);
    let mut result = CaseResult {
        award,
        usage: finished.usage,
        hint,
        stderr: solution.program.readable_message(&finished.log),
        ..CaseResult::new(&case.name, verdict, message)
    };
    result.give_points(case.rules.points);
    if result.verdict != verdict {
        result.hint = Some(spec_of(problem.protocol).how_to_score.to_owned());
    }
    let verdict = result.verdict;
    if setup.wants_evidence_of(verdict) {
        result.evidence = Some(evidence(worker, &case.input, problem.io.raw, mismatch)?);
    }
    let outlived_its_threads =
        matches!(finished.ending, Ending::Exited(0) | Ending::Stopped(Bound::Wall));
    let mut thread_hint = None;
    if outlived_its_threads && !matches!(verdict, Verdict::MemoryLimit | Verdict::JudgeError) {
        thread_hint = uncaught::hint(&finished, solution);
    }
    if thread_hint.is_some() {
        result.hint = file_hints::for_denial(solution, &result.stderr).or(thread_hint);
    } else if verdict.is_failure() && verdict != Verdict::JudgeError {
        // A solution that broke a limit may not have come to its printing yet.
        let printed_nothing = worker.output.is_empty()
            && matches!(problem.task, Task::Batch)
            && !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let mut file_hint = file_hints::for_denial(solution, &result.stderr);
        if file_hint.is_none() && printed_nothing {
            file_hint = file_hints::for_empty_output(solution, &problem.io);
        }
        let site_hint = site_hints::for_case(&solution.program, case.rules.comparison, verdict);
        let language = solution.program.language();
        let runtime_hint = runtime_hints::for_case(language, verdict, &result.stderr);
        result.hint = site_hint.or(file_hint).or(result.hint).or(runtime_hint);
    }
    let is_within_bound = solution.bounds().cpu.is_none_or(|bound| finished.usage.cpu <= bound);
    Ok(TentativeResult {
        result,
        is_borderline_tle: verdict == Verdict::TimeLimit && is_within_bound,
    })
}

fn evidence(
    worker: &Worker<'_>,
    input: &Path,
    raw: bool,
    mismatch: Option<Mismatch>,
) -> Result<Box<Evidence>> {
    let input = preview_of_case_file(input, raw)?;
    let output = worker.output.read_from(0).doing("read the output")?;
    let output = preview(CrlfToLf::new(output), worker.output.len()).doing("read the output")?;
    Ok(Box::new(Evidence { input, output, mismatch, ..Evidence::default() }))
}

pub fn preview_of_case_file(path: &Path, raw: bool) -> Result<Preview> {
    let size = path.metadata().doing_to("read", path)?.len();
    open_case_file(path, raw).and_then(|text| preview(text, size)).doing_to("read", path)
}

/// `size_on_disk` stands in for the size of a text that is too long to be read whole.
fn preview(text: impl Read, size_on_disk: u64) -> io::Result<Preview> {
    let mut start = Vec::new();
    let length = text.take(PREVIEW_BYTES).read_to_end(&mut start)? as u64;
    let size = if length < PREVIEW_BYTES { length } else { size_on_disk };
    Ok(Preview { start, size: Bytes(size) })
}
