//! A solution, and all that it takes to judge it on any case.

use model::{Problem, Role, Verdict};

use super::runnable::{BuiltHelpers, Runnable};

#[derive(Clone, Copy)]
pub struct JudgingSetup<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Runnable,
    /// These must include all of the problem's `judging_helpers`.
    pub helpers: &'a BuiltHelpers,
    /// An accepted case gets evidence too, and leaves its output with the worker.
    pub keeps_accepted_evidence: bool,
    /// In a later pass of a case, the helper finds its folder as it left it.
    pub is_later_pass: bool,
}

impl<'a> JudgingSetup<'a> {
    pub fn new(problem: &'a Problem, solution: &'a Runnable, helpers: &'a BuiltHelpers) -> Self {
        Self { problem, solution, helpers, keeps_accepted_evidence: false, is_later_pass: false }
    }

    /// The built checker or interactor. The problem must have one.
    pub(super) fn helper(self, role: Role) -> &'a Runnable {
        self.helpers.get(role).expect("all of the problem's judging helpers have been built")
    }

    pub(super) fn wants_evidence_of(self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::Accepted => self.keeps_accepted_evidence,
            Verdict::Skipped => false,
            _ => true,
        }
    }
}
