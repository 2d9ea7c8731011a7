//! Runs one program under limits, and leaves nothing of it behind.
//!
//! A child's peak memory starts from its parent's, so programs are not started by the judge but by
//! small *runner* processes: this same binary, executed again. The runners of a [`Pool`] share one
//! socket as their queue. Each request brings its own *ticket*, a socket on which the reply comes
//! back; when the judge's end of it closes, for whatever reason, the runner kills the program.

mod channel;
mod core_slots;
mod crash;
mod dialogue;
mod error_log;
pub mod files;
mod platform;
mod pool;
mod protocol;
mod runner;
mod running;
mod sandbox;
mod scratch;
mod streams;
mod supervise;
#[allow(unsafe_code)]
mod sys;

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::time::Duration;

pub use crash::Crash;
pub use dialogue::{Conversation, Dialogue, Party};
use model::Usage;
pub use platform::Protections;
pub use pool::{Pool, allow_many_files};
pub use runner::serve_if_asked;
pub use running::Running;
pub use sandbox::Sandbox;
pub use scratch::{Lease, Scratch, ScratchRoot, remove_tree};
use serde::{Deserialize, Serialize};

/// More processes than this at once, or more threads, end a run.
pub const MAX_PROCESSES: usize = 128;
pub const MAX_THREADS: usize = 2048;

/// Asked now and then during a run. Once it says yes, the program is killed.
pub type Cancel<'a> = &'a dyn Fn() -> bool;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Command {
    /// The first is the program's absolute path.
    pub arguments: Vec<OsString>,
    /// All of it, but for `TMPDIR`.
    pub environment: Vec<(OsString, OsString)>,
    pub bounds: Bounds,
}

/// Where a program is stopped. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu: Option<Duration>,
    pub wall: Option<Duration>,
    pub memory: Option<u64>,
    pub stack: Option<u64>,
    /// For standard output, and for each file written.
    pub output: Option<u64>,
    /// The one core that it may use.
    pub core: Option<usize>,
}

/// What borrows for `'a` is used while the program runs, and the rest only to start it.
pub struct Launch<'a, 'start> {
    pub command: &'a Command,
    /// The program's `TMPDIR`, and in a sandbox the only folder that it can write in.
    pub scratch: &'start Scratch,
    /// Its working folder, if that is not the scratch folder.
    pub folder: Option<&'start Path>,
    pub sandbox: Option<&'start Sandbox>,
    pub input: Input,
    pub output: Output,
    pub cancel: Cancel<'a>,
}

pub enum Input {
    Empty,
    File(File),
    /// The file's bytes, and then no end of file.
    Unending(File),
    /// The judge's own standard input.
    Inherited,
}

pub enum Output {
    /// Standard output is read from [`Running`], and standard error is logged.
    Piped,
    /// Standard output goes there, and standard error is logged.
    Into(OwnedFd),
    /// Both go to the log.
    Logged,
    /// Both are the judge's own.
    Inherited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
    Stopped(Bound),
    Cancelled,
    /// The runner died, so nothing is known.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    Cpu,
    Wall,
    Memory,
    Output,
    Processes,
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    /// Standard error, without its middle if it is long.
    pub log: Vec<u8>,
    /// The judge left its pipes unserved for a while, as after Ctrl-Z, which can make it look idle.
    pub was_neglected: bool,
}
