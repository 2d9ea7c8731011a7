//! What the engine and the workflows tell whoever is reporting.

use std::io;
use std::path::Path;

use base::error::{Context, Result};
use serde::Serialize;

use crate::notice::Notice;
use crate::results::{CaseId, CaseResult, ProblemResult};
use crate::stress::StressProgress;
use crate::submission::SubmitEvent;
use crate::versus::VersusProgress;

#[derive(Clone, Copy, Debug, Serialize)]
pub enum Event<'a> {
    Notice(&'a Notice),
    /// A warning about a problem's files. The problem's result has it too.
    ProblemWarning {
        problem: &'a str,
        warning: &'a str,
    },
    StageStarted {
        stage: Stage,
        steps: usize,
    },
    /// One step of the current stage is done. Steps finish in any order.
    StepFinished,
    /// Cases and problems are reported in a stable order, whichever really finished first.
    CaseFinished {
        id: CaseId,
        problem: &'a str,
        solution: &'a Path,
        result: &'a CaseResult,
    },
    /// `index` is the `problem` of its cases' identifiers.
    ProblemFinished {
        index: usize,
        result: &'a ProblemResult,
    },
    /// This is the last event of a run.
    RunFinished(&'a [ProblemResult]),
    Stress(StressProgress),
    Versus(VersusProgress<'a>),
    Submit(&'a SubmitEvent<'a>),
}

/// A part of a run that has a progress bar of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stage {
    Compiling,
    /// The cases that a problem only describes are made.
    Generating,
    /// The problem's own solutions are timed, to infer its time limit.
    Timing,
    Judging,
    /// Interactive cases are run again, for their transcripts.
    Recording,
    /// Picture programs draw the outputs.
    Drawing,
}

pub trait Reporter: Send {
    /// An error, such as a closed pipe, ends the run.
    fn report(&mut self, event: Event<'_>) -> io::Result<()>;

    /// Reports `event`, and turns a failure to do so into an error for the user.
    fn emit(&mut self, event: Event<'_>) -> Result<()> {
        self.report(event).doing("write the report")
    }

    fn notice(&mut self, notice: Notice) -> Result<()> {
        self.emit(Event::Notice(&notice))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::verdict::Verdict;

    #[test]
    fn an_event_serialises_with_its_kind_and_its_identifier() {
        let event = Event::CaseFinished {
            id: CaseId { problem: 0, solution: 1, case: 2 },
            problem: "sum",
            solution: Path::new("sum.rs"),
            result: &CaseResult::new("large", Verdict::WrongAnswer, ""),
        };
        let fields = &serde_json::to_value(event).unwrap()["CaseFinished"];
        assert_eq!(fields["id"], json!({"problem": 0, "solution": 1, "case": 2}));
        assert_eq!(fields["result"]["verdict"], "WrongAnswer");
    }
}
