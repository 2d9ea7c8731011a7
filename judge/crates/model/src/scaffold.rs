//! What came of making a problem, or of adding a case to one.

use std::path::PathBuf;

use crate::case::CaseFiles;

/// One thing that `new` or `listen` did, or that the user should know about it.
#[derive(Debug)]
pub enum ScaffoldStep {
    Created(PathBuf),
    Edited(PathBuf),
    /// The file was asked for, and is there already.
    Kept(PathBuf),
    Note(String),
    Warning(String),
}

/// What came of saving a case. Each outcome names the problem's case that has the input.
#[derive(Clone, Debug)]
pub enum SaveOutcome {
    Added(CaseFiles),
    /// A case had the input and no answer, and now has the answer.
    Answered(CaseFiles),
    /// A case has the input, and the new one adds nothing to it.
    Duplicate(CaseFiles),
    /// A case has the input and another answer, so nothing was saved.
    Conflict(CaseFiles),
}

impl SaveOutcome {
    pub fn case(&self) -> &CaseFiles {
        let (Self::Added(case)
        | Self::Answered(case)
        | Self::Duplicate(case)
        | Self::Conflict(case)) = self;
        case
    }
}

/// What came of one case that `judge add` was given.
#[derive(Clone, Debug)]
pub enum AddOutcome {
    Valid(SaveOutcome),
    /// A validator refused the input, so nothing was saved.
    Invalid {
        reason: String,
    },
}
