//! Asks a checker for its verdict, by testlib's protocol.

use super::{Finding, Runnable, Station, ending};
use crate::error::Result;
use crate::model::{Case, Io, Verdict};
use crate::paths::shown;
use crate::process::{Cancel, Ending, Finished};

impl Station<'_> {
    /// Judges the output that the station holds. `None` if the checker's runner was lost.
    pub(super) fn check(
        &mut self,
        checker: &Runnable,
        case: &Case,
        raw: bool,
        cancel: Cancel<'_>,
    ) -> Result<Option<Finding>> {
        let files = self.files_for_checker(case, raw)?;
        let finished = self.run_helper(checker, &files, None, cancel)?;
        let reason = checker.program.readable_message(&finished.log);
        let with_reason = |verdict, otherwise: &str| {
            Finding::new(verdict, if reason.is_empty() { otherwise } else { &reason })
        };
        let failed = |fault: String| {
            let path = shown(checker.program.source());
            Finding::new(Verdict::JudgeError, format!("the checker {path} {fault}"))
        };
        Ok(Some(match own_status(checker, &finished) {
            _ if finished.ending == Ending::Lost => return Ok(None),
            _ if finished.ending == Ending::Cancelled => {
                Finding::new(Verdict::Skipped, "was cancelled")
            }
            Ok(0) => with_reason(Verdict::Accepted, ""),
            Ok(1) => with_reason(Verdict::WrongAnswer, "the checker gave no reason"),
            Ok(2 | 4 | 8) => with_reason(Verdict::PresentationError, "the checker gave no reason"),
            Ok(7) => Finding::new(Verdict::WrongAnswer, format!("partial credit: {reason}")),
            Ok(3) => failed(followed_by("could not decide".into(), &reason)),
            Ok(status) => failed(followed_by(format!("exited with status {status}"), &reason)),
            Err(fault) => failed(fault),
        }))
    }
}

/// The status with which a helper chose to exit, or else what happened to it.
pub(super) fn own_status(helper: &Runnable, finished: &Finished) -> Result<i32, String> {
    let said = || helper.program.readable_message(&finished.log);
    match (finished.ending, ending::failure(finished, helper, &Io::default())) {
        // Python and Java exit 1 for this, or 0 if it was in a thread: both would pass for verdicts.
        (Ending::Exited(_), _) if has_uncaught_exception(helper, &finished.log) => {
            Err(followed_by("ended with an uncaught exception".into(), &said()))
        }
        (_, None) => Ok(0),
        (Ending::Exited(status), Some(Finding { verdict: Verdict::RuntimeError, .. })) => {
            Ok(status)
        }
        (_, Some(failure)) => Err(followed_by(failure.message, &said())),
    }
}

/// Whether a validator that crashed did so by its own check of the input.
pub(super) fn is_assertion(finished: &Finished) -> bool {
    let says = |sign: &[u8]| memchr::memmem::find(&finished.log, sign).is_some();
    matches!(finished.ending, Ending::Exited(_) | Ending::Signalled(libc::SIGABRT))
        && (says(b"Assertion") || says(b"panicked at"))
}

fn has_uncaught_exception(helper: &Runnable, log: &[u8]) -> bool {
    let signs = &helper.program.language().uncaught;
    let mut lines = log.split(|&byte| byte == b'\n');
    lines.any(|line| signs.iter().any(|sign| line.starts_with(sign.as_bytes())))
}

pub(super) fn followed_by(fault: String, said: &str) -> String {
    match said {
        "" => fault,
        _ if said.contains('\n') => format!("{fault}:\n{said}"),
        _ => format!("{fault}: {said}"),
    }
}
