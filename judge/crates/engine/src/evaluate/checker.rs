//! How checkers and interactors are called, and what their replies mean.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::paths::shown;
use model::{Case, Io, Problem, Protocol, Verdict};
use runner::{Cancel, Ending, Finished};

use super::staging::written_file;
use super::{Finding, Runnable, Trial, Worker, ending};

/// How much of a feedback file is read.
const FEEDBACK: u64 = 16 << 10;

#[derive(Clone, Copy)]
pub(super) enum Role {
    Checker,
    Interactor,
}

impl Worker<'_> {
    /// Has the trial's checker judge the output that the worker holds. `None` if its runner was lost.
    pub(super) fn check(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        cancel: Cancel<'_>,
    ) -> Result<Option<Finding>> {
        let problem = trial.problem;
        let needs_answer = problem.checker.as_ref().is_none_or(|checker| checker.needs_answer);
        let Some(checker) = trial.checker.filter(|_| case.answer.is_some() || !needs_answer) else {
            return Ok(Some(Finding::new(Verdict::Unchecked, "the case has no answer file")));
        };
        let [input, answer] = self.case_files(case, problem.io.raw)?;
        let output = self.output_file(problem.io.raw || problem.protocol == Protocol::Kattis)?;
        let piped = (problem.protocol == Protocol::Kattis).then(|| File::open(&output));
        let piped = piped.transpose().doing_to("read", &output)?;
        self.scratch.make_empty()?;
        let folder = self.scratch.path().to_owned();
        let arguments = arguments(problem, case, [input, output, answer], &folder);
        let finished = self.run_helper(checker, &arguments, piped, cancel)?;
        let ruling = || ruling(Role::Checker, problem.protocol, checker, &finished, &folder);
        Ok((finished.ending != Ending::Lost).then(ruling))
    }
}

/// What a checker or an interactor that works in `folder` is called with.
pub(super) fn arguments(
    problem: &Problem,
    case: &Case,
    [input, output, answer]: [PathBuf; 3],
    folder: &Path,
) -> Vec<OsString> {
    let files = match problem.protocol {
        Protocol::Testlib => [input, output, answer],
        Protocol::Kattis => [input, answer, folder.join("")],
    };
    let flags = problem.rules.for_input(&case.input).checker_arguments.iter().map(Into::into);
    files.into_iter().map(Into::into).chain(flags).collect()
}

/// The verdict of a checker or an interactor that has ended in `folder`.
pub(super) fn ruling(
    role: Role,
    protocol: Protocol,
    helper: &Runnable,
    finished: &Finished,
    folder: &Path,
) -> Finding {
    let role = match role {
        Role::Checker => "checker",
        Role::Interactor => "interactor",
    };
    let mut said = Vec::new();
    for name in ["judgemessage.txt", "judgeerror.txt", "teammessage.txt"]
        .iter()
        .filter(|_| protocol == Protocol::Kattis)
    {
        _ = written_file(&folder.join(name)).take(FEEDBACK).read_to_end(&mut said);
    }
    let reason =
        helper.program.readable_message(if said.is_empty() { &finished.log } else { &said });
    let rejected = |verdict| match reason.as_str() {
        "" => Finding::new(verdict, format!("the {role} gave no reason")),
        reason => Finding::new(verdict, reason),
    };
    let failed = |fault: String| {
        let path = shown(helper.program.source());
        Finding::new(Verdict::JudgeError, format!("the {role} {path} {fault}"))
    };
    match (protocol, own_status(protocol, helper, finished)) {
        _ if finished.ending == Ending::Cancelled => {
            Finding::new(Verdict::Skipped, "was cancelled")
        }
        (_, Ok(status)) if status == protocol.approval() => {
            Finding::new(Verdict::Accepted, &reason)
        }
        (Protocol::Kattis, Ok(43)) | (Protocol::Testlib, Ok(1)) => rejected(Verdict::WrongAnswer),
        (Protocol::Testlib, Ok(2 | 4 | 8)) => rejected(Verdict::PresentationError),
        (Protocol::Testlib, Ok(7)) => {
            Finding::new(Verdict::WrongAnswer, followed_by("partial credit".into(), &reason))
        }
        (Protocol::Testlib, Ok(3)) => failed(followed_by("could not decide".into(), &reason)),
        (Protocol::Kattis, Ok(status)) => {
            failed(followed_by(format!("exited with status {status}, and not 42 or 43"), &reason))
        }
        (_, Ok(status)) => failed(followed_by(format!("exited with status {status}"), &reason)),
        (_, Err(fault)) => failed(fault),
    }
}

/// The status with which a helper chose to exit, or else what happened to it.
pub(super) fn own_status(
    protocol: Protocol,
    helper: &Runnable,
    finished: &Finished,
) -> Result<i32, String> {
    let said = || helper.program.readable_message(&finished.log);
    match (finished.ending, ending::failure(finished, helper, &Io::default())) {
        // Python and Java exit 1 for this, or 0 if it was in a thread: both would pass for verdicts.
        (Ending::Exited(_), _)
            if protocol == Protocol::Testlib && has_uncaught_exception(helper, &finished.log) =>
        {
            Err(followed_by("ended with an uncaught exception".into(), &said()))
        }
        (_, None) => Ok(0),
        (Ending::Exited(status), Some(Finding { verdict: Verdict::RuntimeError, .. })) => {
            Ok(status)
        }
        (_, Some(failure)) => Err(followed_by(failure.message, &said())),
    }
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
