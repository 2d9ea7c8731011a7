//! The Linux platform, which uses `vfork`, pidfds, subreapers, `/proc`, Landlock and seccomp.

mod file_rules;
mod landlock;
mod moves;
mod procfs;
mod scanner;
mod seccomp;

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{Pid, PidfdFlags, Resource, Rlimit, Signal, WaitOptions};
use rustix::thread::{CapabilitySet, CapabilitySets, CpuSet};

use self::landlock::Abi;
use self::scanner::DescendantScanner;
use super::platform::{Activity, Platform, Process, ProcessScanner};
use super::program_id::ProgramId;
use super::sys::{self, ChildMemory, SpawnPlan};
use crate::bounds::MAX_THREADS;
use crate::system::protections::Protections;
use crate::system::request::{AllowedPaths, Confinement, ProgramStreams};

/// A fast start adds the runner's memory to the program's peak. That is harmless only under a
/// memory bound at least this high.
const MIN_BOUND_FOR_FAST_START: u64 = 32 << 20;

const ENLARGED_PIPE_CAPACITY: usize = 256 << 10;

pub struct Linux;

impl Platform for Linux {
    fn spawn(&self, plan: &SpawnPlan<'_>) -> io::Result<Pid> {
        let has_room = plan.bounds.memory.is_none_or(|bound| bound >= MIN_BOUND_FOR_FAST_START);
        if plan.prefers_fast_start && has_room {
            sys::clone_and_exec(plan, ChildMemory::Shared)
        } else {
            sys::clone_and_exec(plan, ChildMemory::Copied)
        }
    }

    fn scanner(&self, program: ProgramId) -> Box<dyn ProcessScanner> {
        Box::new(DescendantScanner::new(program.runner))
    }

    fn scan_interval(&self) -> Duration {
        Duration::from_millis(10)
    }

    fn thread_activity(&self, thread: Pid) -> Activity {
        procfs::thread_activity(thread)
    }

    /// The judge adopts what a dead runner leaves, and those processes are not in its session.
    fn kill_orphans(&self, _dead_runners: &[Pid], live_runners: &[Pid]) {
        loop {
            let mut orphans = procfs::children_in_other_sessions();
            orphans.retain(|orphan| !live_runners.contains(orphan));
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

    fn protections(&self) -> Protections {
        Protections {
            files: Abi::of_kernel().is_some_and(Abi::can_create_ruleset),
            system_calls: seccomp::is_available(),
            signals: Abi::of_kernel().is_some_and(Abi::can_scope_signals),
            orphans: true,
        }
    }

    fn own_executable(&self) -> io::Result<PathBuf> {
        // This path keeps working when the binary is replaced, as it is by a rebuild.
        Ok("/proc/self/exe".into())
    }

    fn set_up_judge(&self) {
        _ = adopt_orphans();
    }

    fn set_up_runner(&self, confinement: Confinement) -> io::Result<()> {
        rustix::thread::set_name(c"judge-runner")?;
        adopt_orphans()?;
        limit_tasks();
        if confinement != Confinement::Unconfined {
            rustix::thread::set_no_new_privs(true)?;
            drop_capabilities()?;
            if Abi::of_kernel().is_some_and(|abi| !abi.can_allow_moves()) {
                // If this fails, such moves are denied, and all else works.
                _ = moves::serve();
            }
            // If the kernel lacks seccomp, the judge has already warned about it.
            _ = seccomp::install_filters(confinement);
        }
        Ok(())
    }

    fn set_up_run(&self, scratch: &Path) {
        moves::allow_within(scratch);
    }

    fn keeps_sockets_in_transit(&self) -> bool {
        true
    }

    fn can_grant_access_to(&self, path: &Path) -> bool {
        file_rules::hold_for(path)
    }

    fn reset_peak_memory(&self) {
        // The file is opened first, since opening it would load some of the released pages again.
        let clear_refs = File::options().write(true).open("/proc/self/clear_refs");
        sys::release_read_only_pages();
        if let Ok(clear_refs) = clear_refs {
            // Writing 5 resets the peak to the current resident size.
            _ = rustix::io::write(clear_refs, b"5");
        }
    }

    fn exit_notifier(&self, pid: Pid) -> Option<OwnedFd> {
        rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok()
    }

    fn proportional_memory(&self, process: &Process) -> u64 {
        // Between `vfork` and `exec`, a child shows all of its parent's memory as its own.
        if let Some(parent) = procfs::parent_of(process.pid)
            && sys::have_same_address_space(parent, process.pid)
        {
            return 0;
        }
        procfs::proportional_memory(process.pid).unwrap_or(0)
    }

    fn current_thread(&self) -> Pid {
        rustix::thread::gettid()
    }

    fn usable_cores(&self) -> Vec<usize> {
        let Ok(allowed) = rustix::thread::sched_getaffinity(None) else { return Vec::new() };
        let mut cores: Vec<usize> =
            (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
        let current = rustix::thread::sched_getcpu();
        let cores_before_current = cores.partition_point(|&core| core < current);
        cores.rotate_left(cores_before_current);
        cores
    }

    fn activity(&self, process: &Process) -> Activity {
        procfs::activity(process.pid)
    }

    fn cpu_clock(&self, pid: Pid) -> Option<Duration> {
        sys::cpu_clock(pid)
    }

    fn core_wait(&self, pid: Pid) -> Duration {
        procfs::core_wait(pid)
    }

    fn holds_pipe(&self, process: &Process, inode: u64) -> Option<bool> {
        procfs::holds_pipe(process.pid, inode)
    }

    fn enlarge_pipe(&self, pipe: BorrowedFd<'_>) {
        _ = rustix::pipe::fcntl_setpipe_size(pipe, ENLARGED_PIPE_CAPACITY);
    }

    fn ruleset(
        &self,
        paths: &AllowedPaths,
        scratch: &File,
        streams: &ProgramStreams,
    ) -> io::Result<Option<OwnedFd>> {
        let Some(abi) = Abi::of_kernel() else { return Ok(None) };
        file_rules::ruleset(abi, paths, scratch, streams).map(Some)
    }
}

fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

/// Limits a fork bomb that grows faster than the scans can stop it. The kernel counts all of the
/// user's tasks against the limit, so it is set above the number that exist now.
fn limit_tasks() {
    let Some(tasks) = procfs::task_count() else { return };
    let limit = rustix::process::getrlimit(Resource::Nproc);
    let wanted = tasks + 4 * MAX_THREADS as u64;
    let current = Some(limit.current.map_or(wanted, |current| current.min(wanted)));
    _ = rustix::process::setrlimit(Resource::Nproc, Rlimit { current, ..limit });
}

/// Root keeps only `CAP_DAC_OVERRIDE`, without which it might be unable to read the user's files.
fn drop_capabilities() -> io::Result<()> {
    let kept = rustix::thread::capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}
