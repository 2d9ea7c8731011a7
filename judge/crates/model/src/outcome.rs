//! What judging found: for a case, a solution and a problem.

use std::path::PathBuf;
use std::time::Duration;

use base::error::Error;

use super::{Bytes, Expectation, Limits, Mismatch, Skipped, Transcript, Verdict};

/// What one run of a program cost, with every process that it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Bytes,
}

/// The start of a text that may be large.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub start: Vec<u8>,
    pub size: Bytes,
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub message: String,
    pub hint: Option<String>,
    /// Escaped, and with its middle left out if it is long.
    pub stderr: String,
    /// For a case that ran and was not accepted, and for some more if there is to be a page.
    pub evidence: Option<Box<Evidence>>,
}

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input: Sample,
    pub output: Sample,
    pub mismatch: Option<Mismatch>,
    pub transcript: Option<Transcript>,
    /// Where the whole output is kept.
    pub kept: Option<PathBuf>,
    /// Only for a page.
    pub answer: Option<Sample>,
    /// Only for a page: the SVG that the problem's picture program drew, or why there is none.
    pub picture: Option<Result<Vec<u8>, String>>,
}

impl CaseResult {
    pub fn new(name: &str, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            usage: Usage::default(),
            message: message.into(),
            hint: None,
            stderr: String::new(),
            evidence: None,
        }
    }
}

/// The process's exit status. The greater of two wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    AsExpected = 0,
    Unexpected = 1,
    /// The judge could not do its job.
    Trouble = 2,
}

#[derive(Clone, Debug)]
pub struct SolutionResult {
    pub path: PathBuf,
    pub expectation: Expectation,
    /// The compiler's errors, if it did not build.
    pub compile_error: Option<String>,
    /// Why it was not run, if it was not.
    pub skip_reason: Option<String>,
    pub cases: Vec<CaseResult>,
}

impl SolutionResult {
    pub fn new(path: PathBuf, expectation: Expectation) -> Self {
        Self { path, expectation, compile_error: None, skip_reason: None, cases: Vec::new() }
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }

    pub fn verdict(&self) -> Verdict {
        match self.first_failure() {
            _ if self.skip_reason.is_some() => Verdict::Skipped,
            _ if self.compile_error.is_some() => Verdict::CompileError,
            Some(case) => case.verdict,
            None if self.count(Verdict::Accepted) > 0 => Verdict::Accepted,
            None => Verdict::Unchecked,
        }
    }

    /// The cases whose verdicts this solution should not have got.
    pub fn surprises(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| self.expectation.is_broken_by(case.verdict))
    }

    pub fn status(&self) -> Status {
        let verdict = self.verdict();
        let is_met = self.expectation.permitted.iter().any(|&wanted| self.count(wanted) > 0);
        if verdict == Verdict::Unchecked || self.count(Verdict::JudgeError) > 0 {
            Status::Trouble
        } else if verdict == Verdict::Skipped || (is_met && self.surprises().next().is_none()) {
            Status::AsExpected
        } else {
            Status::Unexpected
        }
    }

    /// The greatest time and memory over all cases.
    pub fn worst(&self) -> Usage {
        self.cases.iter().fold(Usage::default(), |worst, case| Usage {
            cpu: worst.cpu.max(case.usage.cpu),
            wall: worst.wall.max(case.usage.wall),
            memory: worst.memory.max(case.usage.memory),
        })
    }
}

#[derive(Clone, Debug)]
pub struct InvalidInput {
    pub name: String,
    pub path: PathBuf,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct ProblemResult {
    pub name: String,
    /// What to type after `judge run` to reach this problem.
    pub target: String,
    pub workspace: PathBuf,
    /// Why the problem could not be judged, or not in full.
    pub error: Option<Error>,
    pub limits: Limits,
    /// How many inputs a validator saw, if one ran.
    pub validated: Option<usize>,
    pub invalid_inputs: Vec<InvalidInput>,
    /// About files that seem meant to count, and do not.
    pub warnings: Vec<String>,
    /// What was not checked, other than solutions.
    pub skipped: Vec<Skipped>,
    pub solutions: Vec<SolutionResult>,
}

impl ProblemResult {
    pub fn status(&self) -> Status {
        let own = match (&self.error, &self.invalid_inputs[..]) {
            (Some(_), _) => Status::Trouble,
            (None, []) => Status::AsExpected,
            (None, _) => Status::Unexpected,
        };
        self.solutions.iter().map(SolutionResult::status).fold(own, Status::max)
    }
}

#[cfg(test)]
mod tests {
    use Verdict::*;

    use super::*;

    fn judged(folder: &str, verdicts: &[Verdict]) -> (Verdict, Status) {
        let result = SolutionResult {
            path: PathBuf::new(),
            expectation: Expectation::FOLDERS.into_iter().find(|e| e.folder == folder).unwrap(),
            compile_error: None,
            skip_reason: None,
            cases: verdicts.iter().map(|&verdict| CaseResult::new("", verdict, "")).collect(),
        };
        (result.verdict(), result.status())
    }

    #[test]
    fn a_solution_is_accepted_only_if_some_case_was_checked() {
        assert_eq!(judged("accepted", &[Unchecked, Accepted]), (Accepted, Status::AsExpected));
        assert_eq!(judged("accepted", &[Unchecked]), (Unchecked, Status::Trouble));
        assert_eq!(judged("accepted", &[]), (Unchecked, Status::Trouble));
    }

    #[test]
    fn a_judge_error_anywhere_is_trouble() {
        assert_eq!(judged("rejected", &[WrongAnswer, JudgeError]), (WrongAnswer, Status::Trouble));
    }

    #[test]
    fn an_alternative_needs_its_verdict_and_no_other_failure() {
        assert_eq!(judged("wrong_answer", &[Accepted, PresentationError]).1, Status::AsExpected);
        assert_eq!(judged("wrong_answer", &[Accepted]).1, Status::Unexpected);
        assert_eq!(judged("wrong_answer", &[WrongAnswer, TimeLimit]).1, Status::Unexpected);
        assert_eq!(judged("brute_force", &[MemoryLimit, TimeLimit]).1, Status::AsExpected);
        assert_eq!(judged("brute_force", &[TimeLimit, WrongAnswer]).1, Status::Unexpected);
    }
}
