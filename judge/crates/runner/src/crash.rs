//! How the system ended a program that did not exit by itself.

use std::fmt::{self, Display};

use crate::system::{CrashCode, crashes};

/// A crash displays as the system's name for it, with its usual cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crash {
    code: CrashCode,
}

impl Crash {
    /// The judge ends a program in this way when it exceeds a bound.
    pub const KILLED: Self = Self::new(crashes::KILLED);

    pub(crate) const fn new(code: CrashCode) -> Self {
        Self { code }
    }

    /// Whether the program called `abort`, as a failed assertion does.
    pub fn is_abort(self) -> bool {
        crashes::is_abort(self.code)
    }

    /// Whether the program wrote to a pipe that nobody reads.
    pub fn is_closed_pipe(self) -> bool {
        crashes::is_closed_pipe(self.code)
    }

    /// The exit status that a shell would report for the program.
    pub fn shell_status(self) -> u8 {
        crashes::shell_status(self.code)
    }
}

impl Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crashes::describe(self.code, f)
    }
}
