//! A verdict and its grounds, before they become the result of a case.

use model::{Award, Mismatch, Verdict};
use runner::Finished;

pub struct Judgement {
    pub verdict: Verdict,
    /// An award counts only if the output is accepted.
    pub award: Option<Award>,
    pub message: String,
    pub hint: Option<String>,
    pub mismatch: Option<Mismatch>,
}

/// How a solution's run on a case ended, and what was found of it.
pub struct JudgedRun {
    pub finished: Finished,
    pub judgement: Judgement,
}

impl Judgement {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, award: None, message: message.into(), hint: None, mismatch: None }
    }

    pub fn cancelled() -> Self {
        Self::new(Verdict::Skipped, "was cancelled")
    }

    /// The judgement of a comparison that met this `mismatch`, or none.
    pub fn of_comparison(mismatch: Option<Mismatch>) -> Self {
        let Some(mismatch) = mismatch else { return Self::new(Verdict::Accepted, "") };
        let verdict =
            if mismatch.spacing_only { Verdict::PresentationError } else { Verdict::WrongAnswer };
        let unexplained = Self::new(verdict, &mismatch.summary);
        Self { mismatch: Some(mismatch), ..unexplained }
    }

    #[must_use]
    pub fn hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.to_owned()), ..self }
    }
}

/// Joins `fault` and what the program `said`, which starts on a new line if it has several.
pub fn followed_by(fault: &str, said: &str) -> String {
    if said.is_empty() {
        fault.to_owned()
    } else if said.contains('\n') {
        format!("{fault}:\n{said}")
    } else {
        format!("{fault}: {said}")
    }
}
