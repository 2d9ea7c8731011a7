//! Reads the reply of a helper that has ended, by the convention of its protocol.

use std::io::Read;
use std::path::Path;

use base::paths::shown;
use model::{Io, Verdict};
use runner::{Ending, Finished};

use super::ending;
use super::finding::{Finding, followed_by};
use super::protocol::{Convention, Rejection};
use super::runnable::Runnable;
use super::staging::written_file;

/// This many bytes are read of each feedback file.
const FEEDBACK_LIMIT: u64 = 16 << 10;

pub enum HelperExit {
    /// The helper chose to exit with this status.
    Status(i32),
    /// The helper crashed or broke a limit. The text continues "the checker ...".
    Failed(String),
}

pub fn exit_of(convention: &Convention, helper: &Runnable, finished: &Finished) -> HelperExit {
    let failed = |fault: &str| {
        HelperExit::Failed(followed_by(fault, &helper.program.readable_message(&finished.log)))
    };
    if matches!(finished.ending, Ending::Exited(_))
        && convention.exceptions_resemble_verdicts
        && has_uncaught_exception(helper, &finished.log)
    {
        return failed("ended with an uncaught exception");
    }
    match (ending::failure(finished, helper, &Io::default()), finished.ending) {
        (None, _) => HelperExit::Status(0),
        (Some(Finding { verdict: Verdict::RuntimeError, .. }), Ending::Exited(status)) => {
            HelperExit::Status(status)
        }
        (Some(failure), _) => failed(&failure.message),
    }
}

/// The verdict of a checker or an interactor that has ended in `folder`.
pub fn finding_of(
    convention: &Convention,
    helper: &Runnable,
    finished: &Finished,
    folder: &Path,
) -> Finding {
    if finished.ending == Ending::Cancelled {
        return Finding::cancelled();
    }
    let role = helper.role;
    let judge_error = |fault: String| {
        let path = shown(helper.program.source());
        Finding::new(Verdict::JudgeError, format!("the {role} {path} {fault}"))
    };
    let status = match exit_of(convention, helper, finished) {
        HelperExit::Status(status) => status,
        HelperExit::Failed(fault) => return judge_error(fault),
    };
    let reason = reason_of(convention, helper, finished, folder);
    if status == convention.accept_status {
        return Finding::new(Verdict::Accepted, reason);
    }
    match (convention.rejection)(status) {
        Rejection::Verdict(verdict) if reason.is_empty() => {
            Finding::new(verdict, format!("the {role} gave no reason"))
        }
        Rejection::Verdict(verdict) => Finding::new(verdict, reason),
        Rejection::PartialCredit => {
            Finding::new(Verdict::WrongAnswer, followed_by("partial credit", &reason))
        }
        Rejection::HelperFailed(fault) => judge_error(followed_by(&fault, &reason)),
    }
}

fn reason_of(
    convention: &Convention,
    helper: &Runnable,
    finished: &Finished,
    folder: &Path,
) -> String {
    let mut feedback = Vec::new();
    for name in convention.feedback_files {
        _ = written_file(&folder.join(name)).take(FEEDBACK_LIMIT).read_to_end(&mut feedback);
    }
    helper.program.readable_message(if feedback.is_empty() { &finished.log } else { &feedback })
}

fn has_uncaught_exception(helper: &Runnable, log: &[u8]) -> bool {
    let signs = &helper.program.language().uncaught;
    let mut lines = log.split(|&byte| byte == b'\n');
    lines.any(|line| signs.iter().any(|sign| line.starts_with(sign.as_bytes())))
}
