//! The judge's runners: started when first needed, replaced when lost, and waited for at the end.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use base::error::{Context, Result};
use base::threads::lock;
use rustix::process::{Pid, Resource, Rlimit};

use super::core_slots::CoreSlots;
use super::protocol::{self, Descriptors};
use super::runner::Confinement;
use super::{platform, runner};

/// The runners of every pool, which must not be mistaken for what a dead runner left.
static LIVING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// Runs at most `jobs` programs at once. Further requests wait their turn in order.
pub struct Pool {
    jobs: usize,
    confined: Option<Confinement>,
    queue: UnixStream,
    runners_end: UnixStream,
    runners: Mutex<Vec<Child>>,
    /// Requests sent and not yet answered.
    pending: AtomicUsize,
    /// The runners of interactors, which must not queue behind the solutions that wait for them.
    partners: OnceLock<Result<Box<Pool>>>,
    core_slots: OnceLock<CoreSlots>,
    is_hurried: AtomicBool,
}

impl Pool {
    /// For programs that may do all that the user may.
    pub fn unconfined(jobs: usize) -> Result<Self> {
        Self::new(jobs, false)
    }

    /// With `confined`, every program is denied the network, and is to be given a [`super::Sandbox`].
    pub fn new(jobs: usize, confined: bool) -> Result<Self> {
        Self::with(jobs, confined.then_some(Confinement::Strict))
    }

    /// A confined pool for build scripts.
    pub fn for_builds(jobs: usize) -> Result<Self> {
        Self::with(jobs, Some(Confinement::Building))
    }

    fn with(jobs: usize, confined: Option<Confinement>) -> Result<Self> {
        let (queue, runners_end) = UnixStream::pair().doing("create a socket")?;
        let (runners, pending, partners, core_slots, is_hurried) = Default::default();
        Ok(Self {
            jobs,
            confined,
            queue,
            runners_end,
            runners,
            pending,
            partners,
            core_slots,
            is_hurried,
        })
    }

    /// Has the first runner get ready while the caller does. A failure shows at the first request.
    pub fn warm_up(&self) {
        _ = self.start_runners(1);
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    /// For a long series of runs: starts programs sooner, at the price of a higher floor under
    /// their memory figures.
    pub fn hurry(&self) {
        self.is_hurried.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_hurried(&self) -> bool {
        self.is_hurried.load(Ordering::Relaxed)
    }

    pub(super) fn partners(&self) -> Result<&Self> {
        let partners =
            self.partners.get_or_init(|| Self::with(self.jobs, self.confined).map(Box::new));
        partners.as_deref().map_err(Clone::clone)
    }

    pub(super) fn core_slots(&self) -> &CoreSlots {
        self.core_slots.get_or_init(|| CoreSlots::new(self.jobs, &platform::current().cores()))
    }

    /// Queues a request. If that works, [`Pool::settle`] must follow.
    pub(super) fn submit(&self, descriptors: Descriptors<BorrowedFd<'_>>) -> io::Result<()> {
        let pending = self.pending.fetch_add(1, Ordering::Relaxed) + 1;
        let sent =
            self.start_runners(pending).and_then(|()| protocol::send(&self.queue, descriptors));
        sent.inspect_err(|_| self.settle())
    }

    pub(super) fn settle(&self) {
        self.pending.fetch_sub(1, Ordering::Relaxed);
    }

    fn start_runners(&self, wanted: usize) -> io::Result<()> {
        let mut runners = lock(&self.runners);
        while runners.len() < self.jobs.min(wanted) {
            let platform = platform::current();
            platform.become_judge();
            let mut runner = std::process::Command::new(platform.own_program()?);
            runner.arg0("judge-runner").arg(runner::MARK);
            runner.args(self.confined.map(Confinement::word));
            runner.stdin(OwnedFd::from(self.runners_end.try_clone()?));
            runner.stdout(Stdio::null()).stderr(Stdio::null());
            let mut living = lock(&LIVING);
            let runner = runner.spawn()?;
            living.push(Pid::from_child(&runner));
            runners.push(runner);
        }
        Ok(())
    }

    /// Replaces the runners that have died, and ends what they left. Says whether there were any.
    pub(super) fn revive(&self) -> io::Result<bool> {
        let mut gave_up = false;
        let has_died = |runner: &mut Child| {
            let status = runner.try_wait();
            gave_up |= matches!(status, Ok(Some(status)) if status.code().is_some());
            !matches!(status, Ok(None))
        };
        let dead: Vec<Child> = lock(&self.runners).extract_if(.., has_died).collect();
        if !dead.is_empty() {
            forget(&dead, true);
        }
        if gave_up {
            return Err(io::Error::other("a runner process failed; `--no-sandbox` may help"));
        }
        self.start_runners(self.pending.load(Ordering::Relaxed))?;
        Ok(!dead.is_empty())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        _ = self.queue.shutdown(std::net::Shutdown::Both);
        let mut runners = lock(&self.runners);
        let mut lost_any = false;
        for runner in runners.iter_mut() {
            lost_any |= !runner.wait().is_ok_and(|status| status.success());
        }
        forget(&runners, lost_any);
    }
}

/// Strikes reaped runners off the list of the living.
fn forget(runners: &[Child], end_orphans: bool) {
    let mut living = lock(&LIVING);
    let dead: Vec<Pid> = runners.iter().map(Pid::from_child).collect();
    living.retain(|pid| !dead.contains(pid));
    if end_orphans {
        platform::current().end_orphans(&dead, &living);
    }
}

/// Each job and each built program holds descriptors, and the usual soft limit is 256 or 1024.
pub fn allow_many_files() {
    /// The most that macOS grants.
    const WANTED: u64 = 10_240;
    let limit = rustix::process::getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < WANTED) {
        let current = Some(limit.maximum.map_or(WANTED, |maximum| maximum.min(WANTED)));
        _ = rustix::process::setrlimit(Resource::Nofile, Rlimit { current, ..limit });
    }
}
