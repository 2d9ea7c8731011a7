//! What came of making a problem, or of adding a case to one.

use std::path::PathBuf;

use super::Case;

/// One thing that was done, or that the user should know.
#[derive(Debug)]
pub enum Step {
    Created(PathBuf),
    Edited(PathBuf),
    /// It was asked for, and is there already.
    Kept(PathBuf),
    Note(String),
    Warning(String),
}

/// What became of a case that a problem was offered.
#[derive(Clone, Debug)]
pub enum SaveOutcome {
    Added(Case),
    /// This case had the input, and now has its answer.
    Answered(Case),
    /// It adds nothing to this case.
    Duplicate(Case),
    /// This case has the input, and another answer. Nothing was saved.
    Conflict(Case),
}

impl SaveOutcome {
    /// The problem's case that has the input.
    pub fn case(&self) -> &Case {
        let (Self::Added(case)
        | Self::Answered(case)
        | Self::Duplicate(case)
        | Self::Conflict(case)) = self;
        case
    }
}

/// A case's outcome, or the reason for which a validator refused it.
pub type AddOutcome = Result<SaveOutcome, String>;
