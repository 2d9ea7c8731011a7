//! What the engine tells whoever is reporting.

use std::path::{Path, PathBuf};

use super::{CaseResult, ProblemResult, StressProgress};

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Something that the user should know, and that is no result.
    Notice(&'a str),
    /// A stage of `steps` steps begins.
    Stage { activity: &'a str, steps: usize },
    /// One step of the stage is done. Steps finish in any order.
    Step,
    /// A source is built, or has `errors`. `read` is the other files that it uses, if that is known.
    Built { source: &'a Path, read: Option<&'a [PathBuf]>, errors: &'a str },
    /// A case is judged. Cases and problems come in a stable order.
    Case { problem: &'a str, solution: &'a Path, result: &'a CaseResult },
    /// A problem is judged.
    Problem(&'a ProblemResult),
    /// A stress test has got further.
    Stress(StressProgress),
    /// Nothing follows.
    Finished(&'a [ProblemResult]),
}

pub trait Reporter: Send {
    /// An error, such as a closed pipe, ends the run.
    fn report(&mut self, event: Event<'_>) -> std::io::Result<()>;
}
