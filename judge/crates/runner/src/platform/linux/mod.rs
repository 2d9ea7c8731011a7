//! The Linux way: `vfork`, pidfds, subreapers, `/proc`, Landlock and seccomp.

mod calls;
mod files;
mod landlock;
mod procfs;

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{CapabilitySet, CapabilitySets};

use self::landlock::Abi;
use super::{Platform, Process, ProcessScanner, Protections, Reopenable};
use crate::runner::Confinement;
use crate::sys::{self, Plan};
use crate::{MAX_THREADS, Sandbox};

/// A memory bound that the runner's own peak cannot come near.
const ROOMY: u64 = 32 << 20;

pub struct Linux;

impl Platform for Linux {
    fn spawn(&self, plan: &Plan<'_>) -> io::Result<Pid> {
        let is_roomy = plan.bounds.memory.is_none_or(|bound| bound >= ROOMY);
        sys::clone_and_exec(plan, plan.is_hurried && is_roomy)
    }

    fn census(&self, _root: Pid) -> Box<dyn ProcessScanner> {
        Box::new(procfs::Descendants::default())
    }

    fn census_interval(&self) -> Duration {
        Duration::from_millis(10)
    }

    fn protections(&self) -> Protections {
        Protections {
            files: Abi::of_kernel().is_some_and(Abi::can_create_ruleset),
            calls: calls::can_filter(),
            signals: Abi::of_kernel().is_some_and(Abi::can_scope_signals),
            orphans: true,
        }
    }

    fn own_program(&self) -> io::Result<PathBuf> {
        // This stays right when the file is replaced, as it is by a rebuild.
        Ok("/proc/self/exe".into())
    }

    fn become_judge(&self) {
        _ = adopt_orphans();
    }

    fn end_orphans(&self, _dead: &[Pid], living: &[Pid]) {
        loop {
            let mut orphans = procfs::children_in_other_sessions();
            orphans.retain(|orphan| !living.contains(orphan));
            if orphans.is_empty() {
                return;
            }
            for orphan in orphans {
                _ = rustix::process::kill_process_group(orphan, Signal::KILL);
                _ = rustix::process::kill_process(orphan, Signal::KILL);
                _ = rustix::process::waitpid(Some(orphan), WaitOptions::empty());
            }
        }
    }

    fn become_runner(&self, confined: Option<Confinement>) -> io::Result<()> {
        rustix::thread::set_name(c"judge-runner")?;
        adopt_orphans()?;
        limit_tasks();
        if let Some(confinement) = confined {
            rustix::thread::set_no_new_privs(true)?;
            drop_capabilities()?;
            // A kernel without seccomp has been reported by the judge.
            _ = calls::install_filter(confinement);
        }
        Ok(())
    }

    fn slim_down(&self) {
        let peak = std::fs::File::options().write(true).open("/proc/self/clear_refs");
        sys::release_read_only_pages();
        _ = peak.map(|peak| rustix::io::write(peak, b"5"));
    }

    fn exit_notice(&self, pid: Pid) -> Option<OwnedFd> {
        rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok()
    }

    fn share_of(&self, process: &Process) -> u64 {
        // Between `vfork` and `exec`, a child shows all of its parent's memory as its own.
        if procfs::parent_of(process.pid).is_some_and(|it| sys::share_memory(it, process.pid)) {
            return 0;
        }
        procfs::proportional_memory(process.pid).unwrap_or(0)
    }

    fn time_starved(&self, pid: Pid) -> Duration {
        procfs::time_on_run_queue(pid)
    }

    fn cores(&self) -> Vec<usize> {
        let Ok(allowed) = rustix::thread::sched_getaffinity(None) else { return Vec::new() };
        let all = 0..rustix::thread::CpuSet::MAX_CPU;
        let mut cores: Vec<usize> = all.filter(|&core| allowed.is_set(core)).collect();
        let current = rustix::thread::sched_getcpu();
        cores.sort_by_key(|&core| core < current);
        cores
    }

    fn is_asleep(&self, process: &Process) -> bool {
        procfs::are_all_threads_asleep(process.pid)
    }

    fn widen(&self, pipe: BorrowedFd<'_>) {
        _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
    }

    fn ruleset(
        &self,
        sandbox: &Sandbox,
        scratch: BorrowedFd<'_>,
        streams: Reopenable<'_>,
    ) -> io::Result<Option<OwnedFd>> {
        let Some(abi) = Abi::of_kernel() else { return Ok(None) };
        files::ruleset(abi, sandbox, scratch, streams).map(Some)
    }
}

fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

/// A backstop for a fork bomb that outruns the census. The kernel counts all of the user's tasks.
fn limit_tasks() {
    let Some(tasks) = procfs::tasks_on_the_system() else { return };
    let limit = rustix::process::getrlimit(Resource::Nproc);
    let wanted = tasks + 4 * MAX_THREADS as u64;
    let current = Some(limit.current.map_or(wanted, |current| current.min(wanted)));
    _ = rustix::process::setrlimit(Resource::Nproc, Rlimit { current, ..limit });
}

/// Root keeps only its way past file permissions, without which it might not reach the user's files.
fn drop_capabilities() -> io::Result<()> {
    let kept = rustix::thread::capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}
