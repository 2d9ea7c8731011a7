//! Judges one solution on one case, and gathers the evidence for the verdict.

use std::io::{self, Read};
use std::path::Path;

use base::error::{Context, Error, Result};
use base::text::{CrlfToLf, open_case_file};
use model::{Bytes, CaseResult, Evidence, Mismatch, Preview, Role, Verdict};
use runner::Cancel;

use super::case::CaseOnDisk;
use super::evaluation::Evaluation;
use super::finding::{Finding, JudgedRun};
use super::worker::Worker;
use super::{file_hints, task};

/// This many bytes of an input or an output are kept to be shown.
const PREVIEW_BYTES: u64 = 2 << 10;

pub struct Attempt {
    pub result: CaseResult,
    /// The result is a TLE that a busy machine could have caused.
    pub is_borderline: bool,
}

impl Attempt {
    /// The attempt at a case that was not wanted any more when its turn came.
    pub fn cancelled(case: &CaseOnDisk) -> Self {
        let Finding { verdict, message, .. } = Finding::cancelled();
        Self { result: CaseResult::new(&case.name, verdict, message), is_borderline: false }
    }
}

/// Whatever goes wrong on the judge's side is JE. A cancelled case is SKIPPED.
pub fn judge(
    worker: &mut Worker<'_>,
    evaluation: Evaluation<'_>,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Attempt {
    let run = worker.retry_if_lost(|worker| task::run(worker, evaluation, case, cancel));
    let attempt =
        check_unedited(evaluation).and(run).and_then(|run| conclude(worker, evaluation, case, run));
    attempt.unwrap_or_else(|Error { message, help, .. }| Attempt {
        result: CaseResult {
            hint: help,
            ..CaseResult::new(&case.name, Verdict::JudgeError, message)
        },
        is_borderline: false,
    })
}

/// A script is read anew for each case, and two versions that each pass half the cases are not AC.
fn check_unedited(Evaluation { solution, helpers, .. }: Evaluation<'_>) -> Result<()> {
    let used = [helpers.get(Role::Checker), helpers.get(Role::Interactor), Some(solution)];
    match used.into_iter().flatten().find(|runnable| runnable.program.was_edited()) {
        Some(edited) => {
            Err(Error::at(edited.program.source(), "it changed while it was being judged")
                .help("run it again"))
        }
        None => Ok(()),
    }
}

fn conclude(
    worker: &Worker<'_>,
    evaluation: Evaluation<'_>,
    case: &CaseOnDisk,
    JudgedRun { finished, finding }: JudgedRun,
) -> Result<Attempt> {
    let Evaluation { problem, solution, .. } = evaluation;
    let Finding { verdict, message, hint, mismatch } = finding;
    let mut result = CaseResult {
        usage: finished.usage,
        hint,
        stderr: solution.program.readable_message(&finished.log),
        ..CaseResult::new(&case.name, verdict, message)
    };
    if evaluation.wants_evidence_of(verdict) {
        result.evidence = Some(evidence(worker, &case.input, problem.io.raw, mismatch)?);
    }
    if verdict.is_failure() && verdict != Verdict::JudgeError {
        // A solution that broke a limit may not have come to its printing yet.
        let printed_nothing = worker.output.is_empty()
            && !problem.task.is_interactive()
            && !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let mut file_hint = file_hints::for_denial(solution, &result.stderr);
        if file_hint.is_none() && printed_nothing {
            file_hint = file_hints::for_empty_output(solution, &problem.io);
        }
        result.hint = file_hint.or(result.hint);
    }
    let is_within_bound = solution.bounds().cpu.is_none_or(|bound| finished.usage.cpu <= bound);
    Ok(Attempt { result, is_borderline: verdict == Verdict::TimeLimit && is_within_bound })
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
