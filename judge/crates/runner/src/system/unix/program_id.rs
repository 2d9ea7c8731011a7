//! Identifies a running program to any runner.

use rustix::process::Pid;
use serde::{Deserialize, Serialize};

use super::pid_as_number;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramId {
    #[serde(with = "pid_as_number")]
    pub runner: Pid,
    /// The program started as this process.
    #[serde(with = "pid_as_number")]
    pub root: Pid,
    /// In a dialogue, this is the inode of the pipe that the program got as its standard output.
    pub output: Option<u64>,
}
