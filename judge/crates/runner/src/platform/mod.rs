//! The seam between the judge and the operating system.
//!
//! [`posix`] does the job with portable calls alone. [`linux`] does it faster, misses no process,
//! and adds the sandbox. `JUDGE_PLATFORM=posix` chooses the first on Linux too, for testing.

#[cfg(target_os = "linux")]
mod linux;
mod posix;

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use rustix::net::RecvFlags;
use rustix::process::Pid;

use super::Sandbox;
use super::runner::Confinement;
use super::sys::Plan;

/// Descriptors arrive closed on exec where the system can do that; [`posix`] sees to the others.
#[cfg(target_os = "linux")]
pub const RECEIVE_FLAGS: RecvFlags = RecvFlags::CMSG_CLOEXEC;
#[cfg(not(target_os = "linux"))]
pub const RECEIVE_FLAGS: RecvFlags = RecvFlags::empty();

pub fn current() -> &'static dyn Platform {
    static CURRENT: LazyLock<&dyn Platform> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        if std::env::var_os("JUDGE_PLATFORM").is_none_or(|name| name != "posix") {
            return &linux::Linux;
        }
        &posix::Posix
    });
    *CURRENT
}

/// What this system can guard against.
#[derive(Clone, Copy, Debug, Default)]
pub struct Protections {
    /// Landlock confines reading and writing.
    pub files: bool,
    /// Seccomp denies the network, and calls that reach past Landlock.
    pub calls: bool,
    /// Landlock keeps a program from signalling other processes.
    pub signals: bool,
    /// Every descendant is found, however it detaches itself.
    pub orphans: bool,
}

impl Protections {
    pub fn detect() -> Self {
        static FOUND: LazyLock<Protections> = LazyLock::new(|| current().protections());
        *FOUND
    }
}

/// The methods with a body are refinements that a system may do without.
pub trait Platform: Sync {
    /// Starts a program as the leader of a new process group.
    fn spawn(&self, plan: &Plan<'_>) -> io::Result<Pid>;

    /// Follows the processes of the program that started as `root`.
    fn census(&self, root: Pid) -> Box<dyn ProcessScanner>;

    fn census_interval(&self) -> Duration;

    /// In the judge: ends what the `dead` runners left, and spares the `living`.
    fn end_orphans(&self, dead: &[Pid], living: &[Pid]);

    fn protections(&self) -> Protections {
        Protections::default()
    }

    /// The judge's own program, to start again as a runner.
    fn own_program(&self) -> io::Result<PathBuf> {
        std::env::current_exe()
    }

    /// In the judge, before it starts a runner.
    fn become_judge(&self) {}

    /// In a runner, before its first request.
    fn become_runner(&self, _confined: Option<Confinement>) -> io::Result<()> {
        Ok(())
    }

    /// In a runner: lowers its peak memory, below which no program's figure can be.
    fn slim_down(&self) {}

    /// A descriptor that becomes readable when `pid` exits.
    fn exit_notice(&self, _pid: Pid) -> Option<OwnedFd> {
        None
    }

    /// Resident bytes, with each shared page divided among those who share it.
    fn share_of(&self, process: &Process) -> u64 {
        process.resident
    }

    /// How long a thread of `pid` has been ready to run, and waiting for a core.
    fn time_starved(&self, _pid: Pid) -> Duration {
        Duration::ZERO
    }

    /// The cores that programs can be tied to, starting with the one that the judge is on.
    fn cores(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Whether every thread of `process` is waiting for something other than a core.
    fn is_asleep(&self, process: &Process) -> bool {
        process.is_asleep
    }

    /// Lets a busy pipe hold more, so that its two ends wake each other less.
    fn widen(&self, _pipe: BorrowedFd<'_>) {}

    /// The rules for one run in `sandbox`, which may also write in `scratch` and reopen `streams`.
    fn ruleset(
        &self,
        _sandbox: &Sandbox,
        _scratch: BorrowedFd<'_>,
        _streams: Reopenable<'_>,
    ) -> io::Result<Option<OwnedFd>> {
        Ok(None)
    }
}

/// The files behind `/dev/stdin` and `/dev/stdout`, which correct programs open by those names.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
pub struct Reopenable<'a> {
    pub input: Option<BorrowedFd<'a>>,
    pub outputs: &'a [BorrowedFd<'a>],
}

pub trait ProcessScanner {
    /// The program's processes now. It may stop counting once they are too many.
    fn take(&mut self) -> Vec<Process>;

    /// Processes that must be killed before the program is, since they could not be found after.
    fn strays(&mut self) -> Vec<Pid> {
        Vec::new()
    }
}

pub struct Process {
    pub pid: Pid,
    /// With that of the children that it has waited for.
    pub cpu: Duration,
    pub resident: u64,
    pub threads: usize,
    /// Of its main thread, where a system tells threads apart.
    pub is_asleep: bool,
}
