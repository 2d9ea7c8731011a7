//! What the engine tells whoever is reporting.

use std::path::{Path, PathBuf};

use base::error::Result;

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

/// Whoever is told what a submission's steps did. It gets the engine's events too.
pub trait Audience: Reporter {
    /// One line on something done, such as "Bundled", or on what the user does next.
    fn step(&mut self, verb: &str, text: &str) -> Result<()>;

    fn warn(&mut self, warning: &str);

    /// The generated file breaks a rule of the site.
    fn breach(&mut self, text: &str) -> Result<()>;

    /// The generated file did not pass the cases.
    fn failure(&mut self, result: &ProblemResult) -> Result<()>;

    /// The file itself, for `-o -`.
    fn file(&mut self, text: &str) -> Result<()>;

    /// The judge's own command with these arguments, ready to paste into a shell.
    fn command(&self, arguments: &[&str]) -> String;
}
