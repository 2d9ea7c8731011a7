//! Why a build gave no program.

use std::fmt::{self, Display};

use serde::Serialize;

/// A failure displays as its output.
#[derive(Clone, Debug, Serialize)]
pub struct CompileFailure {
    /// What the compiler printed, and how it ended if that does not say.
    pub output: String,
    /// The compiler ran out of time or memory, or was killed, so the source may well be right.
    pub was_cut_short: bool,
}

impl CompileFailure {
    /// The compiler found these `errors` in the source.
    pub fn rejected(errors: impl Into<String>) -> Self {
        Self { output: errors.into(), was_cut_short: false }
    }

    #[must_use]
    pub fn map_output(self, change: impl FnOnce(&str) -> String) -> Self {
        Self { output: change(&self.output), ..self }
    }

    /// What happened, in words that follow the name of the source.
    pub fn summary(&self) -> &'static str {
        if self.was_cut_short { "did not finish compiling" } else { "does not compile" }
    }
}

impl Display for CompileFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.output)
    }
}
