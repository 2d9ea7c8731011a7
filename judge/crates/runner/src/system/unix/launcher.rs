//! Manages the runners: starts them when first needed, replaces dead ones, and waits for them all.

use std::io;
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use base::error::{Context, Result};
use base::threads::lock;
use rustix::process::Pid;

use super::current;
use super::protocol::{self, Descriptors};
use crate::system::request::Confinement;

/// This lists the runners of every launcher, so that none is killed as an orphan of a dead one.
static LIVE_RUNNERS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// A launcher runs at most `jobs` programs at once. Further requests wait their turn in order.
pub struct Launcher {
    jobs: usize,
    confinement: Confinement,
    queue_sender: UnixStream,
    /// Each runner gets a copy of this end as its standard input.
    queue_receiver: UnixStream,
    runners: Mutex<Vec<Child>>,
    open_requests: AtomicUsize,
    deaths: AtomicUsize,
    prefers_fast_start: AtomicBool,
}

/// Whether the runners that are being forgotten may have left processes behind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RunnerExit {
    Clean,
    Unexpected,
}

impl Launcher {
    pub fn new(jobs: usize, confinement: Confinement) -> Result<Self> {
        let (queue_sender, queue_receiver) = UnixStream::pair().doing("create a socket")?;
        Ok(Self {
            jobs,
            confinement,
            queue_sender,
            queue_receiver,
            runners: Mutex::new(Vec::new()),
            open_requests: AtomicUsize::new(0),
            deaths: AtomicUsize::new(0),
            prefers_fast_start: AtomicBool::new(false),
        })
    }

    /// Starts the first runner early. If that fails, the first request tries again and reports it.
    pub fn warm_up(&self) {
        _ = self.start_runners(1);
    }

    /// Allows later programs to start in a way that is faster, but measures small memory less well.
    pub fn prefer_fast_start(&self) {
        self.prefers_fast_start.store(true, Ordering::Relaxed);
    }

    pub(super) fn prefers_fast_start(&self) -> bool {
        self.prefers_fast_start.load(Ordering::Relaxed)
    }

    /// Queues a request. If that succeeds, the caller must later call [`Self::close_request`].
    pub(super) fn open_request(&self, descriptors: Descriptors<BorrowedFd<'_>>) -> io::Result<()> {
        let open_requests = self.open_requests.fetch_add(1, Ordering::Relaxed) + 1;
        self.start_runners(open_requests)
            .and_then(|()| protocol::send_descriptors(&self.queue_sender, descriptors))
            .inspect_err(|_| self.close_request())
    }

    pub(super) fn close_request(&self) {
        self.open_requests.fetch_sub(1, Ordering::Relaxed);
    }

    /// How many runners have been found dead so far.
    pub(super) fn deaths(&self) -> usize {
        self.deaths.load(Ordering::Relaxed)
    }

    /// Replaces the runners that have died, and kills their orphans. Returns how many had died.
    pub(super) fn replace_dead_runners(&self) -> io::Result<usize> {
        // A runner that exited by itself has met an error, which its replacement would meet too.
        let mut any_failed = false;
        let has_died = |runner: &mut Child| match runner.try_wait() {
            Ok(None) => false,
            Ok(Some(status)) => {
                any_failed |= status.code().is_some();
                true
            }
            Err(_) => true,
        };
        let dead: Vec<Child> = lock(&self.runners).extract_if(.., has_died).collect();
        if !dead.is_empty() {
            self.deaths.fetch_add(dead.len(), Ordering::Relaxed);
            forget_runners(&dead, RunnerExit::Unexpected);
        }
        if any_failed {
            return Err(io::Error::other("a runner process failed; `--no-sandbox` may help"));
        }
        self.start_runners(self.open_requests.load(Ordering::Relaxed))?;
        Ok(dead.len())
    }

    fn start_runners(&self, wanted: usize) -> io::Result<()> {
        let mut runners = lock(&self.runners);
        while runners.len() < self.jobs.min(wanted) {
            runners.push(self.start_runner()?);
        }
        Ok(())
    }

    fn start_runner(&self) -> io::Result<Child> {
        let platform = current::platform();
        platform.set_up_judge();
        let mut command = Command::new(platform.own_executable()?);
        command.arg0("judge-runner").args(protocol::runner_arguments(self.confinement));
        command.stdin(OwnedFd::from(self.queue_receiver.try_clone()?));
        command.stdout(Stdio::null()).stderr(Stdio::null());

        // The lock is taken first, so that no other thread sees the new runner before it is listed.
        let mut live_runners = lock(&LIVE_RUNNERS);
        let runner = command.spawn()?;
        live_runners.push(Pid::from_child(&runner));
        Ok(runner)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        _ = self.queue_sender.shutdown(Shutdown::Both);
        let mut runners = lock(&self.runners);
        let mut exit = RunnerExit::Clean;
        for runner in runners.iter_mut() {
            if !runner.wait().is_ok_and(|status| status.success()) {
                exit = RunnerExit::Unexpected;
            }
        }
        forget_runners(&runners, exit);
    }
}

/// Removes reaped runners from [`LIVE_RUNNERS`], and kills any processes that they left behind.
fn forget_runners(runners: &[Child], exit: RunnerExit) {
    let mut live_runners = lock(&LIVE_RUNNERS);
    let dead_runners: Vec<Pid> = runners.iter().map(Pid::from_child).collect();
    live_runners.retain(|pid| !dead_runners.contains(pid));
    if exit == RunnerExit::Unexpected {
        current::platform().kill_orphans(&dead_runners, &live_runners);
    }
}
