//! The back end for Unix.
//!
//! A child's peak memory starts from its parent's, so programs are not started by the judge but by
//! small *runner* processes: this same binary, executed again. The runners of a [`Launcher`] share
//! one socket as their queue. Each request brings its own *reply socket*. When the judge's end of
//! that closes, for whatever reason, the runner kills the program.
//!
//! `launcher`, `job` and `meter` run in the judge, and `runner`, `supervise`, `monitor`, `idleness`
//! and `suspension` run in a runner. `platform` defines what differs between `linux` and `posix`.

pub mod crashes;
mod current;
pub mod files;
mod idleness;
mod job;
mod launcher;
#[cfg(target_os = "linux")]
mod linux;
mod meter;
mod monitor;
mod pid_as_number;
pub mod pipes;
mod platform;
mod poll;
mod posix;
mod program_id;
pub mod programs;
mod protocol;
mod runner;
pub mod shell;
pub mod stdio;
mod supervise;
mod suspension;
#[allow(unsafe_code)]
mod sys;

pub use current::{detect_protections, is_usable_in_place, usable_cores};
pub use files::raise_open_file_limit;
pub use job::Job;
pub use launcher::Launcher;
pub use meter::Meter;
pub use poll::{Interest, Ready, poll};
pub use runner::serve_if_runner;
