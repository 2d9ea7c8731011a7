//! Verdicts, and which of them a solution is expected to get.

use std::fmt::{self, Display};

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The judge or a helper failed.
    JudgeError,
    /// The case has no answer and needs one.
    Unchecked,
    Skipped,
}

use Verdict::*;

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Accepted => "AC",
            WrongAnswer => "WA",
            PresentationError => "PE",
            TimeLimit => "TLE",
            MemoryLimit => "MLE",
            OutputLimit => "OLE",
            RuntimeError => "RE",
            CompileError => "CE",
            JudgeError => "JE",
            Unchecked => "UNCHECKED",
            Skipped => "SKIPPED",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Accepted | Unchecked | Skipped)
    }

    /// The verdict of several cases together: the first failure, or else AC if any was checked.
    pub fn of_all(verdicts: impl IntoIterator<Item = Self>) -> Self {
        let mut overall = Unchecked;
        for verdict in verdicts {
            if verdict.is_failure() {
                return verdict;
            }
            if verdict == Accepted {
                overall = Accepted;
            }
        }
        overall
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// What a solution must get: one of `required` on some case, and no failure on any but those and
/// the `tolerated`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Expectation {
    /// The folder under `alternatives/` that declares this.
    pub folder: &'static str,
    pub required: &'static [Verdict],
    pub tolerated: &'static [Verdict],
}

impl Expectation {
    pub const ACCEPTED: Self = Self::of("accepted", &[Accepted]);

    /// The expectation of a solution whose folder names no verdict.
    pub const UNDECLARED: Self = Self::of("", &[]);

    /// The expectation of a solution that is only timed. Nothing but a TLE breaks it.
    pub const IN_TIME: Self = Self {
        tolerated: &[
            WrongAnswer,
            PresentationError,
            MemoryLimit,
            OutputLimit,
            RuntimeError,
            JudgeError,
        ],
        ..Self::UNDECLARED
    };

    /// The folders of the 2025-09 package format, which counts PE as WA, and MLE and OLE as RE.
    pub const FOLDERS: [Self; 6] = [
        Self::ACCEPTED,
        Self::of("wrong_answer", &[WrongAnswer, PresentationError]),
        Self::of("time_limit_exceeded", &[TimeLimit]),
        Self::of("run_time_error", &[RuntimeError, MemoryLimit, OutputLimit]),
        Self::of("brute_force", &[TimeLimit, RuntimeError, MemoryLimit, OutputLimit]),
        Self::of(
            "rejected",
            &[WrongAnswer, PresentationError, TimeLimit, RuntimeError, MemoryLimit, OutputLimit],
        ),
    ];

    const fn of(folder: &'static str, required: &'static [Verdict]) -> Self {
        Self { folder, required, tolerated: &[] }
    }

    /// Whether one case with this verdict is enough to break the expectation.
    pub fn is_broken_by(self, verdict: Verdict) -> bool {
        verdict.is_failure()
            && !self.required.contains(&verdict)
            && !self.tolerated.contains(&verdict)
    }
}
