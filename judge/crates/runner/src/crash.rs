//! How the system ended a program that did not exit by itself.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// A crash displays as the system's name for it, with its usual cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub(crate) signal: i32,
}

impl Crash {
    /// The runner ends a program in this way when it passes a bound.
    pub const KILLED: Self = Self { signal: libc::SIGKILL };

    /// Whether the program called `abort`, as a failed assertion does.
    pub fn is_abort(self) -> bool {
        self.signal == libc::SIGABRT
    }

    /// Whether the program wrote to a pipe that nobody reads.
    pub fn is_closed_pipe(self) -> bool {
        self.signal == libc::SIGPIPE
    }

    /// The exit status that a shell would report for the program.
    pub fn shell_status(self) -> u8 {
        128 + self.signal as u8
    }
}

impl Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self.signal {
            libc::SIGSEGV => "SIGSEGV (invalid memory access)",
            libc::SIGABRT => "SIGABRT (abort, or a failed assertion)",
            libc::SIGFPE => "SIGFPE (division by zero, or its overflow)",
            libc::SIGBUS => "SIGBUS (invalid memory access)",
            libc::SIGILL => "SIGILL (illegal instruction)",
            libc::SIGTRAP => "SIGTRAP (trap)",
            libc::SIGPIPE => "SIGPIPE (write to a closed pipe)",
            libc::SIGSYS => "SIGSYS (bad system call)",
            libc::SIGKILL => "SIGKILL",
            libc::SIGTERM => "SIGTERM",
            libc::SIGINT => "SIGINT",
            libc::SIGHUP => "SIGHUP",
            libc::SIGQUIT => "SIGQUIT",
            libc::SIGALRM => "SIGALRM",
            libc::SIGUSR1 => "SIGUSR1",
            libc::SIGUSR2 => "SIGUSR2",
            _ => return write!(f, "signal {}", self.signal),
        };
        f.write_str(name)
    }
}
