//! A runner's handling of one program: starts it, waits for it, and kills all that it started.

use std::io;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpgid, getpgrp, kill_process, kill_process_group,
};

use super::monitor::Monitor;
use super::platform::{Platform, ProcessScanner};
use super::poll::{Interest, poll};
use super::protocol::{self, Reply};
use super::sys::{self, Reaped, SpawnPlan};
use crate::bounds::Bound;
use crate::system::outcome::{Exit, ExitReason};

/// A program counts as blocked after this many scans in a row find it asleep. A single scan can
/// catch a busy program while one of its threads hands over to another.
const SCANS_UNTIL_BLOCKED: u32 = 2;

pub fn run(
    platform: &dyn Platform,
    plan: &SpawnPlan<'_>,
    reply_socket: &UnixStream,
) -> io::Result<Exit> {
    let started = Instant::now();
    let pid = platform.spawn(plan)?;
    let mut monitor = Monitor::new(platform, pid, plan.bounds, started);
    let wait_result = wait(platform, pid, &mut monitor, reply_socket);
    let wall = started.elapsed();

    if !matches!(wait_result, Ok(WaitResult::Exited)) {
        // Children that have left the program's group can be traced to it only while it lives. It
        // is stopped first, so that it starts no more of them.
        _ = kill_process_group(pid, Signal::STOP);
        monitor.scanner().scan();
    }
    let reaped = kill_and_reap_all(pid, monitor.scanner())?;
    let reason = match wait_result? {
        WaitResult::MustStop(reason) => reason,
        WaitResult::Exited if reaped.reason == ExitReason::Crashed(libc::SIGXFSZ) => {
            ExitReason::Stopped(Bound::Output)
        }
        WaitResult::Exited => reaped.reason,
    };
    Ok(Exit {
        reason,
        cpu: reaped.cpu.max(monitor.cpu()),
        wall,
        memory: reaped.memory.max(monitor.peak_memory()),
    })
}

enum WaitResult {
    Exited,
    MustStop(ExitReason),
}

/// Waits until the program exits, exceeds a bound or is cancelled.
fn wait(
    platform: &dyn Platform,
    pid: Pid,
    monitor: &mut Monitor<'_>,
    reply_socket: &UnixStream,
) -> io::Result<WaitResult> {
    let exit_notifier = platform.exit_notifier(pid);
    let exit_event = exit_notifier.as_ref().map(Interest::readable);
    let judge_event = Interest::readable(reply_socket);
    let mut interests = vec![judge_event];
    interests.extend(exit_event);

    let mut next_scan = monitor.started() + platform.scan_interval();
    // This count exists only while the judge waits to hear that the program has blocked.
    let mut scans_asleep = None;
    loop {
        let mut timeout = next_scan.saturating_duration_since(Instant::now());
        if exit_event.is_none() {
            timeout = timeout.min(exit_check_interval(monitor.started().elapsed()));
        }
        let ready = poll(&interests, timeout)?;
        let has_exited = match exit_event {
            Some(event) => ready.contains(event),
            None => has_exited(pid)?,
        };
        if has_exited {
            return Ok(WaitResult::Exited);
        }
        if ready.contains(judge_event) {
            if protocol::read_blocking_query(reply_socket).is_err() {
                return Ok(WaitResult::MustStop(ExitReason::Cancelled));
            }
            scans_asleep = Some(0);
        }
        if Instant::now() < next_scan {
            continue;
        }
        if let Some(bound) = monitor.find_exceeded_bound() {
            return Ok(WaitResult::MustStop(ExitReason::Stopped(bound)));
        }
        if let Some(count) = &mut scans_asleep {
            *count = if monitor.is_asleep() { *count + 1 } else { 0 };
            if *count == SCANS_UNTIL_BLOCKED {
                scans_asleep = None;
                _ = protocol::write_message(reply_socket, &Reply::Blocked);
            }
        }
        next_scan = Instant::now() + platform.scan_interval();
    }
}

/// Without an exit notifier the runner has to check. It checks a young program more often, so
/// that the delay stays a small part of the wall time.
fn exit_check_interval(age: Duration) -> Duration {
    (Duration::from_micros(200) + age / 16).min(Duration::from_millis(5))
}

/// This does not reap the program, so the number of its process group cannot be reused yet.
fn has_exited(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(rustix::process::waitid(WaitId::Pid(pid), options)?.is_some())
}

/// Kills and reaps the program and all its descendants. The result includes their usage.
fn kill_and_reap_all(pid: Pid, scanner: &mut dyn ProcessScanner) -> io::Result<Reaped> {
    for descendant in scanner.processes_to_kill_first() {
        kill_with_groups(descendant);
    }
    kill_with_groups(pid);
    let mut total = sys::reap(pid)?;
    // The runner adopts orphans, so this loop ends exactly when no descendant is left.
    while let Ok(orphan) = sys::reap_any_finished() {
        if let Some(orphan) = orphan {
            total.cpu += orphan.cpu;
            total.memory = total.memory.max(orphan.memory);
        } else {
            for process in scanner.scan() {
                kill_with_groups(process.pid);
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    Ok(total)
}

/// Kills a process, the group that it is in, and the group that it founded. A process that keeps
/// forking and exiting is gone before a scan finds it, but its successors stay in its group.
fn kill_with_groups(pid: Pid) {
    if let Ok(group) = getpgid(Some(pid))
        && group != getpgrp()
    {
        _ = kill_process_group(group, Signal::KILL);
    }
    _ = kill_process_group(pid, Signal::KILL);
    _ = kill_process(pid, Signal::KILL);
}
