//! Lists processes through `libproc`, which starts no program.

use std::time::Duration;

use rustix::process::Pid;

use super::row::Row;
use crate::system::unix::platform::{Activity, Process};
use crate::system::unix::sys::libproc;

pub fn all_processes() -> Vec<Row> {
    libproc::all_pids().into_iter().filter_map(row_of).collect()
}

fn row_of(pid: i32) -> Option<Row> {
    let identity = libproc::identity(pid)?;
    let usage = libproc::usage(pid);
    // The state of a living process is `SRUN` even while all its threads sleep.
    let activity = match identity.pbsi_status {
        libc::SZOMB => Activity::Ended,
        libc::SSTOP => Activity::Suspended,
        _ if usage.is_some_and(|usage| usage.pti_numrunning > 0) => Activity::Runnable,
        _ => Activity::Asleep,
    };
    let process = Process {
        pid: Pid::from_raw(pid)?,
        cpu: usage.map_or(Duration::ZERO, |usage| {
            libproc::duration_of(usage.pti_total_user + usage.pti_total_system)
        }),
        resident_memory: usage.map_or(0, |usage| usage.pti_resident_size),
        threads: usage.map_or(1, |usage| usage.pti_threadnum as usize),
        activity,
    };
    let pid_of = |number: u32| Pid::from_raw(number.try_into().ok()?);
    Some(Row { process, parent: pid_of(identity.pbsi_ppid), group: pid_of(identity.pbsi_pgid) })
}
