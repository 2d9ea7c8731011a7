//! How a run ended, and what it cost.

use model::Usage;

use crate::bounds::Bound;
use crate::crash::Crash;
use crate::system::{Descendant, ExitReason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Crashed(Crash),
    Stopped(Bound),
    Cancelled,
    /// The process that supervised the program died, so nothing is known about the run.
    RunnerDied,
}

impl Ending {
    pub(crate) fn new(reason: ExitReason) -> Self {
        match reason {
            ExitReason::Exited(status) => Self::Exited(status),
            ExitReason::Crashed(code) => Self::Crashed(Crash::new(code)),
            ExitReason::Stopped(bound) => Self::Stopped(bound),
            ExitReason::Cancelled => Self::Cancelled,
            ExitReason::RunnerDied => Self::RunnerDied,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    /// The log holds standard error. The middle of a long one is left out.
    pub log: Vec<u8>,
    /// A process that lived only between two scans is not among these.
    pub descendants: Vec<Descendant>,
}
