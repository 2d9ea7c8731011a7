//! Reads the reply of a helper that has ended, by the rules of its protocol.

use std::io::Read;
use std::path::Path;

use base::paths::display_path;
use model::{Award, CasePoints, Io, Problem, Verdict};
use runner::{Ending, Finished};

use super::case::CaseOnDisk;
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
    case: &CaseOnDisk,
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
    let accepted = |award| Judgement { award, ..Judgement::new(Verdict::Accepted, &reason) };
    match reply {
        Reply::Verdict(Verdict::Accepted) if problem.goal.is_none() => accepted(None),
        Reply::Verdict(Verdict::Accepted) => {
            written_award(spec, folder).map_or_else(judge_error, accepted)
        }
        Reply::Verdict(verdict) if reason.is_empty() => {
            Judgement::new(verdict, format!("the {role} gave no reason"))
        }
        Reply::Verdict(verdict) => Judgement::new(verdict, reason),
        Reply::Points(0.0) if case.rules.points.zero_is_rejection() => {
            Judgement::new(Verdict::WrongAnswer, followed_by("no credit", &reason))
        }
        Reply::Points(points) if case.rules.points != CasePoints::Unscored => {
            accepted(Some(Award::Score(points)))
        }
        // A package takes no cases of the user's, and no `problem.toml` either.
        Reply::Points(_) if problem.case_folder.is_ok() => {
            Judgement::new(Verdict::WrongAnswer, followed_by("partial credit", &reason))
                .hint("if these points are a score, put a [score] table in problem.toml")
        }
        Reply::Points(_) | Reply::PartialCredit => {
            Judgement::new(Verdict::WrongAnswer, followed_by("partial credit", &reason))
        }
        Reply::HelperFailed(fault) => judge_error(followed_by(&fault, &reason)),
    }
}

/// An error continues "the checker ...".
fn written_award(spec: &ProtocolSpec, folder: &Path) -> Result<Option<Award>, String> {
    let mut award = None;
    for (name, meaning) in spec.award_files.iter().filter(|(name, _)| folder.join(name).exists()) {
        let mut text = String::new();
        _ = written_file(&folder.join(name)).take(FEEDBACK_LIMIT).read_to_string(&mut text);
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let number = number.ok_or_else(|| format!("wrote no number in {name}"))?;
        if award.replace(meaning(number)).is_some() {
            return Err(format!("wrote {name} as well as a score"));
        }
    }
    Ok(award)
}

fn reason_of(spec: &ProtocolSpec, helper: &Runnable, finished: &Finished, folder: &Path) -> String {
    let mut messages: Vec<Vec<u8>> = Vec::new();
    for name in spec.feedback_files {
        let mut message = Vec::new();
        _ = written_file(&folder.join(name)).take(FEEDBACK_LIMIT).read_to_end(&mut message);
        message.truncate(message.trim_ascii_end().len());
        // Many a validator tells the judges and the team the same thing.
        if !message.is_empty() && !messages.contains(&message) {
            messages.push(message);
        }
    }
    let feedback = messages.join(&b'\n');
    helper.program.readable_message(if feedback.is_empty() { &finished.log } else { &feedback })
}

pub fn has_uncaught_exception(program: &Runnable, log: &[u8]) -> bool {
    let signs = &program.program.language().uncaught;
    let mut lines = log.split(|&byte| byte == b'\n');
    lines.any(|line| signs.iter().any(|sign| line.starts_with(sign.as_bytes())))
}
