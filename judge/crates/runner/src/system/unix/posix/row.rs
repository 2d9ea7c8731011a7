//! One row of the system's table of processes.

use rustix::process::Pid;

use crate::system::unix::platform::Process;

pub struct Row {
    pub process: Process,
    pub parent: Option<Pid>,
    pub group: Option<Pid>,
}
