//! The limits at which a program is stopped.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A program is stopped if it has more processes than this at once.
pub const MAX_PROCESSES: usize = 128;

/// A program is stopped if its processes have more threads than this in all.
pub const MAX_THREADS: usize = 2048;

/// The resources that one program may use. Sizes are in bytes, and `None` sets no bound.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu: Option<Duration>,
    /// This bounds the time that the program computes or is idle. Time that it spends waiting for
    /// a core, for the judge or for its partner in a dialogue does not count.
    pub wall: Option<Duration>,
    pub memory: Option<u64>,
    pub stack: Option<u64>,
    /// This bound applies to standard output, and separately to each file that is written.
    pub output: Option<u64>,
    /// The program runs only on this core.
    pub core: Option<usize>,
}

/// The bound that a program exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bound {
    Cpu,
    Wall,
    Memory,
    Output,
    /// The program exceeded [`MAX_PROCESSES`] or [`MAX_THREADS`].
    Processes,
}
