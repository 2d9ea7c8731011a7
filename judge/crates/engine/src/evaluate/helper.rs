//! Reads the reply of a helper that has ended, by the rules of its protocol.

use std::io::Read;
use std::path::Path;

use base::paths::display_path;
use model::{Io, Problem, Verdict};
use runner::{Ending, Finished};

use super::ending;
use super::judgement::{Judgement, followed_by};
use super::protocol::{ProtocolSpec, Reply, spec_of};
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

pub fn exit_of(spec: &ProtocolSpec, helper: &Runnable, finished: &Finished) -> HelperExit {
    let failed = |fault: &str| {
        HelperExit::Failed(followed_by(fault, &helper.program.readable_message(&finished.log)))
    };
    if matches!(finished.ending, Ending::Exited(_))
        && spec.exceptions_resemble_verdicts
        && has_uncaught_exception(helper, &finished.log)
    {
        return failed("ended with an uncaught exception");
    }
    match (ending::failure(finished, helper, &Io::default()), finished.ending) {
        (None, _) => HelperExit::Status(0),
        (Some(Judgement { verdict: Verdict::RuntimeError, .. }), Ending::Exited(status)) => {
            HelperExit::Status(status)
        }
        (Some(failure), _) => failed(&failure.message),
    }
}

/// The verdict of a checker or an interactor that has ended in `folder`.
pub fn judgement_of(
    problem: &Problem,
    helper: &Runnable,
    finished: &Finished,
    folder: &Path,
) -> Judgement {
    if finished.ending == Ending::Cancelled {
        return Judgement::cancelled();
    }
    let spec = spec_of(problem.protocol);
    let role = helper.role;
    let judge_error = |fault: String| {
        let path = display_path(helper.program.source());
        Judgement::new(Verdict::JudgeError, format!("the {role} {path} {fault}"))
    };
    let reply = match exit_of(spec, helper, finished) {
        HelperExit::Status(status) => (spec.reply)(status, &String::from_utf8_lossy(&finished.log)),
        HelperExit::Failed(fault) => return judge_error(fault),
    };
    let reason = reason_of(spec, helper, finished, folder);
    match reply {
        Reply::Verdict(verdict) if reason.is_empty() && verdict != Verdict::Accepted => {
            Judgement::new(verdict, format!("the {role} gave no reason"))
        }
        Reply::Verdict(verdict) => Judgement::new(verdict, reason),
        Reply::Points(points) if problem.goal.is_some() => {
            Judgement { score: Some(points), ..Judgement::new(Verdict::Accepted, reason) }
        }
        Reply::Points(_) => {
            Judgement::new(Verdict::WrongAnswer, followed_by("partial credit", &reason))
                .hint("if these points are a score, put a [score] table in problem.toml")
        }
        Reply::PartialCredit => {
            Judgement::new(Verdict::WrongAnswer, followed_by("partial credit", &reason))
        }
        Reply::HelperFailed(fault) => judge_error(followed_by(&fault, &reason)),
    }
}

fn reason_of(spec: &ProtocolSpec, helper: &Runnable, finished: &Finished, folder: &Path) -> String {
    let mut feedback = Vec::new();
    for name in spec.feedback_files {
        _ = written_file(&folder.join(name)).take(FEEDBACK_LIMIT).read_to_end(&mut feedback);
    }
    helper.program.readable_message(if feedback.is_empty() { &finished.log } else { &feedback })
}

fn has_uncaught_exception(helper: &Runnable, log: &[u8]) -> bool {
    let signs = &helper.program.language().uncaught;
    let mut lines = log.split(|&byte| byte == b'\n');
    lines.any(|line| signs.iter().any(|sign| line.starts_with(sign.as_bytes())))
}
