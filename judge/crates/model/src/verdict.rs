//! Verdicts, and sets of them.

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

/// Some verdicts. They are listed in the order in which the manual's tables have them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct VerdictSet(u16);

impl VerdictSet {
    const ORDER: [Verdict; 9] = [
        Accepted,
        WrongAnswer,
        PresentationError,
        TimeLimit,
        RuntimeError,
        MemoryLimit,
        OutputLimit,
        CompileError,
        JudgeError,
    ];

    /// The package format has fewer verdicts: it counts PE as WA, and MLE and OLE as RE.
    pub const WRONG: Self = Self::of(&[WrongAnswer, PresentationError]);
    pub const SLOW: Self = Self::of(&[TimeLimit]);
    pub const CRASHED: Self = Self::of(&[RuntimeError, MemoryLimit, OutputLimit]);
    pub const ACCEPTED: Self = Self::of(&[Accepted]);
    /// Every way in which a solution can fail a case.
    pub const FAILED: Self = Self::WRONG.or(Self::SLOW).or(Self::CRASHED);
    pub const ANY: Self = Self::FAILED.or(Self::ACCEPTED);

    pub const fn of(verdicts: &[Verdict]) -> Self {
        match verdicts {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u16 | Self::of(rest).0),
        }
    }

    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[must_use]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, verdict: Verdict) -> bool {
        self.0 & 1 << verdict as u16 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Verdict> {
        Self::ORDER.into_iter().filter(move |&verdict| self.contains(verdict))
    }
}

/// A set displays as `WA or PE`.
impl Display for VerdictSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.iter().map(Verdict::code)).join(" or "))
    }
}
