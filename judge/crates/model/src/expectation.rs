//! What a problem declares that one of its solutions must get.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;

use crate::verdict::{Verdict, VerdictSet};

/// What a solution must get: one of `required` on some case, and no failure on any but those and
/// the `tolerated`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Expectation {
    /// The folder under `alternatives/` that declares this.
    pub folder: &'static str,
    pub required: VerdictSet,
    pub tolerated: VerdictSet,
}

impl Expectation {
    pub const ACCEPTED: Self = Self::of("accepted", VerdictSet::ACCEPTED);

    /// The expectation of a solution whose folder names no verdict.
    pub const UNDECLARED: Self = Self::of("", VerdictSet::of(&[]));

    /// The expectation of a solution that is only timed. Nothing but a TLE breaks it.
    pub const IN_TIME: Self = Self {
        tolerated: VerdictSet::FAILED
            .without(VerdictSet::SLOW)
            .or(VerdictSet::of(&[Verdict::JudgeError])),
        ..Self::UNDECLARED
    };

    /// These are the folders of the 2025-09 package format.
    pub const FOLDERS: [Self; 6] = [
        Self::ACCEPTED,
        Self::of("wrong_answer", VerdictSet::WRONG),
        Self::of("time_limit_exceeded", VerdictSet::SLOW),
        Self::of("run_time_error", VerdictSet::CRASHED),
        Self::of("brute_force", VerdictSet::SLOW.or(VerdictSet::CRASHED)),
        Self::of("rejected", VerdictSet::FAILED),
    ];

    /// Some case must get one of `required`, and no case may fail in another way.
    pub const fn of(folder: &'static str, required: VerdictSet) -> Self {
        Self { folder, required, tolerated: VerdictSet::of(&[]) }
    }

    /// This expectation, with these failures allowed too.
    #[must_use]
    pub const fn tolerating(self, failures: VerdictSet) -> Self {
        Self { tolerated: failures.and(VerdictSet::FAILED).without(self.required), ..self }
    }

    /// Whether one case with this verdict is enough to break the expectation.
    pub fn is_broken_by(self, verdict: Verdict) -> bool {
        verdict.is_failure() && !self.required.or(self.tolerated).contains(verdict)
    }
}

/// A further condition on a solution's results, which can be checked only once they are all in.
#[derive(Clone, Debug, Serialize)]
pub enum Demand {
    /// Every one of these cases gets one of these verdicts.
    Every(CaseSet, VerdictSet),
    /// Some one of these cases gets one of these verdicts.
    Some(CaseSet, VerdictSet),
    /// The message of some one of these cases has this text in it.
    Message(CaseSet, String),
    /// The group of this name gets one of these verdicts. The root's name is empty.
    GroupVerdict(String, VerdictSet),
    GroupScore(String, RangeInclusive<f64>),
    /// The solution earns something, and not the best score that there is.
    PartialScore,
}

#[derive(Clone, Debug, Default, Serialize)]
pub enum CaseSet {
    #[default]
    All,
    /// The names of the cases that match a `glob`.
    Matching {
        glob: String,
        #[serde(skip)]
        names: Arc<BTreeSet<String>>,
    },
}

impl CaseSet {
    pub fn contains(&self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::Matching { names, .. } => names.contains(name),
        }
    }
}
