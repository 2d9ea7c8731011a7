//! The operations that differ between Unix systems.
//!
//! `posix` implements them with portable calls alone. `linux` is faster, misses no process, and
//! adds the sandbox.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use super::program_id::ProgramId;
use super::sys::SpawnPlan;
use crate::system::protections::Protections;
use crate::system::request::{AllowedPaths, Confinement, ProgramStreams};

/// The methods with a body are refinements that a system may do without.
pub trait Platform: Sync {
    /// Starts a program as the leader of a new process group.
    fn spawn(&self, plan: &SpawnPlan<'_>) -> io::Result<Pid>;

    fn scanner(&self, program: ProgramId) -> Box<dyn ProcessScanner>;

    fn scan_interval(&self) -> Duration;

    /// What a thread that [`Self::current_thread`] named is doing.
    fn thread_activity(&self, thread: Pid) -> Activity;

    /// Kills the processes that dead runners left behind. Only the judge calls this.
    fn kill_orphans(&self, dead_runners: &[Pid], live_runners: &[Pid]);

    fn protections(&self) -> Protections {
        Protections::default()
    }

    /// Returns the path by which the judge can start itself again as a runner.
    fn own_executable(&self) -> io::Result<PathBuf> {
        std::env::current_exe()
    }

    /// The judge calls this before it starts each runner.
    fn set_up_judge(&self) {}

    /// A runner calls this before its first request.
    fn set_up_runner(&self, _confinement: Confinement) -> io::Result<()> {
        Ok(())
    }

    /// A runner calls this before each program.
    fn set_up_run(&self, _scratch: &Path) {}

    /// Whether a socket is safe while only an unread message holds it. macOS may take such a socket
    /// for garbage, and discard what was written to it.
    fn keeps_sockets_in_transit(&self) -> bool {
        false
    }

    /// Whether a confined program can be allowed to read `path`.
    fn can_grant_access_to(&self, _path: &Path) -> bool {
        true
    }

    /// Lowers the runner's own peak memory, since a program's peak starts from that figure.
    fn reset_peak_memory(&self) {}

    /// Returns a descriptor that becomes readable when `pid` exits.
    fn exit_notifier(&self, _pid: Pid) -> Option<OwnedFd> {
        None
    }

    /// Counts resident bytes, with each shared page divided among the processes that share it.
    fn proportional_memory(&self, process: &Process) -> u64 {
        process.resident_memory
    }

    /// Names the calling thread, or its whole process on a system that cannot show one thread.
    fn current_thread(&self) -> Pid {
        rustix::process::getpid()
    }

    /// Lists the cores that a program can be tied to, starting with the one that the judge is on.
    fn usable_cores(&self) -> Vec<usize> {
        Vec::new()
    }

    /// What the most active thread of `process` is doing now.
    fn activity(&self, process: &Process) -> Activity {
        process.activity
    }

    /// The exact CPU time of a process's own threads. Returns `None` if that cannot be seen.
    fn cpu_clock(&self, _pid: Pid) -> Option<Duration> {
        None
    }

    /// How long the threads of a process have waited for a core, as far as that can be seen.
    fn core_wait(&self, _pid: Pid) -> Duration {
        Duration::ZERO
    }

    /// Whether `process` has the pipe with this inode open. Returns `None` if that cannot be seen.
    fn holds_pipe(&self, _process: &Process, _inode: u64) -> Option<bool> {
        None
    }

    fn enlarge_pipe(&self, _pipe: BorrowedFd<'_>) {}

    /// Builds the rules for one run, which may read `paths`, write in `scratch`, and open its own
    /// `streams` by name. Returns `None` if the system cannot enforce such rules.
    fn ruleset(
        &self,
        _paths: &AllowedPaths,
        _scratch: &File,
        _streams: &ProgramStreams,
    ) -> io::Result<Option<OwnedFd>> {
        Ok(None)
    }
}

/// A scanner finds the processes of one program.
pub trait ProcessScanner {
    /// Lists the program's processes. It may stop early once it has found more than are allowed.
    fn scan(&mut self) -> Vec<Process>;

    /// Lists the processes that could no longer be found once the program has been killed.
    fn processes_to_kill_first(&mut self) -> Vec<Pid> {
        Vec::new()
    }
}

pub struct Process {
    pub pid: Pid,
    /// This includes the time of the children that the process has waited for.
    pub cpu: Duration,
    pub resident_memory: u64,
    pub threads: usize,
    /// This describes only the main thread, on a system that tells threads apart.
    pub activity: Activity,
}

/// What a thread is doing, from the least active to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Ended,
    Asleep,
    Suspended,
    /// The thread is in a wait that no signal ends, such as for a disk.
    InKernel,
    /// The thread is running, or waiting for a core.
    Runnable,
}

impl Activity {
    /// Reads a state as `/proc` and `ps` show it.
    #[cfg(not(target_os = "macos"))]
    pub fn of_state(state: &str) -> Self {
        match state.chars().next() {
            Some('R') => Self::Runnable,
            Some('D' | 'U') => Self::InKernel,
            Some('T' | 't') => Self::Suspended,
            Some('Z' | 'X') => Self::Ended,
            _ => Self::Asleep,
        }
    }
}
