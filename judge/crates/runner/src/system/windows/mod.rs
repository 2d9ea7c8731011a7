//! The back end for Windows.
//!
//! Each program runs in a *job object*, which holds all that it starts and adds up their CPU time.
//! Only the judge has a handle to it, so the system ends the job when the judge ends, however that
//! happens. A thread of the judge supervises each job, and there are no runner processes.

pub mod crashes;
mod environment;
pub mod files;
mod job;
mod launcher;
mod meter;
pub mod pipes;
mod poll;
pub mod programs;
pub mod shell;
pub mod stdio;
mod supervise;
#[allow(unsafe_code)]
mod sys;

use std::path::Path;

pub use job::Job;
pub use launcher::Launcher;
pub use meter::Meter;
pub use poll::{Interest, Ready, poll};
pub use shell::serve_if_runner;

use crate::system::protections::Protections;

pub fn detect_protections() -> Protections {
    Protections { orphans: true, ..Protections::default() }
}

/// There is no sandbox to keep a program from a file.
pub fn is_usable_in_place(_path: &Path) -> bool {
    true
}

/// Programs are not tied to cores.
pub fn usable_cores() -> Vec<usize> {
    Vec::new()
}

/// Windows has no such limit to raise.
pub fn raise_open_file_limit() {}
