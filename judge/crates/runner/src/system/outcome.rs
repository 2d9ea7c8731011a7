//! What a back end reports about a program that has ended.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::bounds::{Bound, MAX_PROCESSES};

/// The system's number for a kind of crash. Only the back end's `crashes` module interprets it.
pub type CrashCode = i32;

#[derive(Clone, Serialize, Deserialize)]
pub enum Outcome {
    Ended(Exit),
    /// The program could not be started or supervised, for the reason given.
    CannotRun(String),
}

/// The figures cover every process that the program started.
#[derive(Clone, Serialize, Deserialize)]
pub struct Exit {
    pub reason: ExitReason,
    pub cpu: Duration,
    pub wall: Duration,
    /// This is the peak of resident memory, in bytes.
    pub memory: u64,
    pub descendants: Vec<Descendant>,
}

/// A process that a program started, with the highest figures that any scan found for it alone.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Descendant {
    pub id: u32,
    pub cpu: Duration,
    /// This is resident memory, in bytes.
    pub memory: u64,
}

impl Descendant {
    /// Adds what one scan found to `list`, which holds only the first [`MAX_PROCESSES`] processes.
    pub(super) fn add_to(self, list: &mut Vec<Self>) {
        if let Some(known) = list.iter_mut().find(|known| known.id == self.id) {
            known.cpu = known.cpu.max(self.cpu);
            known.memory = known.memory.max(self.memory);
        } else if list.len() < MAX_PROCESSES {
            list.push(self);
        }
    }
}

#[cfg(unix)]
impl Exit {
    pub const LOST: Self = Self {
        reason: ExitReason::RunnerDied,
        cpu: Duration::ZERO,
        wall: Duration::ZERO,
        memory: 0,
        descendants: Vec::new(),
    };
}

/// This is the public `Ending`, with the system's own code in place of a `Crash`.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExitReason {
    Exited(i32),
    Crashed(CrashCode),
    Stopped(Bound),
    Cancelled,
    RunnerDied,
}
