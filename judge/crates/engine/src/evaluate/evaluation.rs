//! A solution, and all that it takes to judge it on any case.

use model::{Problem, Verdict};

use super::runnable::{BuiltHelpers, Runnable};

#[derive(Clone, Copy)]
pub struct Evaluation<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Runnable,
    /// These must include all of the problem's `judging_helpers`.
    pub helpers: &'a BuiltHelpers,
    /// An accepted case gets evidence too, and leaves its output with the worker.
    pub shows_accepted: bool,
}

impl<'a> Evaluation<'a> {
    pub fn new(problem: &'a Problem, solution: &'a Runnable, helpers: &'a BuiltHelpers) -> Self {
        Self { problem, solution, helpers, shows_accepted: false }
    }

    pub(super) fn wants_evidence_of(self, verdict: Verdict) -> bool {
        match verdict {
            Verdict::Accepted => self.shows_accepted,
            Verdict::Skipped => false,
            _ => true,
        }
    }
}
