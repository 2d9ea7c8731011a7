//! The interface to the operating system, and the only place that chooses a back end.
//!
//! The files beside this one define the data that crosses the interface. A back end is a folder
//! that provides every item which is re-exported from `backend` below.

mod file_status;
mod outcome;
mod protections;
mod request;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::LazyLock;

pub use self::backend::{
    Interest, Job, Launcher, Meter, Ready, crashes, files, is_usable_in_place, pipes, poll,
    programs, raise_open_file_limit, serve_if_runner, shell, stdio, usable_cores,
};
pub use self::file_status::FileStatus;
pub use self::outcome::{CrashCode, Descendant, ExitReason, Outcome};
pub use self::protections::Protections;
pub use self::request::{AllowedPaths, Confinement, ProgramStreams, Side, StartRequest};
#[cfg(unix)]
use self::unix as backend;
#[cfg(windows)]
use self::windows as backend;

impl Protections {
    /// Finds out what this system offers. Only the first call asks the system.
    pub fn detect() -> Self {
        static DETECTED: LazyLock<Protections> = LazyLock::new(backend::detect_protections);
        *DETECTED
    }
}
