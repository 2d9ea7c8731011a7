//! A runner's handling of one program: starts it, waits for it, and kills all that it started.

use std::io;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpgid, getpgrp, getpid, kill_process, kill_process_group,
    test_kill_process_group,
};

use super::idleness::Idleness;
use super::monitor::Monitor;
use super::platform::{Platform, ProcessScanner};
use super::poll::{Interest, poll};
use super::program_id::ProgramId;
use super::protocol::{self, Partner, Reply, Request, Update};
use super::suspension::Suspension;
use super::sys::{self, Reaped, SpawnPlan};
use crate::bounds::Bound;
use crate::system::outcome::{Exit, ExitReason};
use crate::system::request::Side;

/// A program counts as blocked after this many scans in a row find it asleep. A single scan can
/// catch a busy program while one of its threads hands over to another.
const SCANS_UNTIL_BLOCKED: u32 = 2;

/// A closed output is reported only after this many such scans, since a program that is about to
/// fail may close its output first and then pause briefly.
const SCANS_UNTIL_CLOSED: u32 = 4;

/// What is left of a program's group, such as a referee's bots, is usually gone this soon after it
/// is killed. Waiting for that costs less than a scan, which reads every process on the machine.
const TIME_TO_DIE: Duration = Duration::from_millis(3);

#[derive(Clone, Copy)]
pub struct Started {
    program: ProgramId,
    at: Instant,
}

pub fn start(
    platform: &dyn Platform,
    plan: &SpawnPlan<'_>,
    side: Option<Side>,
) -> io::Result<Started> {
    let output = match side {
        Some(_) => Some(rustix::fs::fstat(plan.stdout())?.st_ino),
        None => None,
    };
    let at = Instant::now();
    let root = platform.spawn(plan)?;
    Ok(Started { program: ProgramId { runner: getpid(), root, output }, at })
}

pub fn finish(
    platform: &dyn Platform,
    started: Started,
    request: &Request,
    reply_socket: &UnixStream,
) -> io::Result<Exit> {
    let pid = started.program.root;
    if request.side.is_some() {
        _ = protocol::write_message(reply_socket, &Reply::Started(started.program));
    }
    let mut monitor = Monitor::new(platform, started.program, request.command.bounds, started.at);
    let wait_result = wait(platform, started, request, &mut monitor, reply_socket);
    let wall = started.at.elapsed();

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
        descendants: monitor.into_descendants(),
    })
}

enum WaitResult {
    Exited,
    MustStop(ExitReason),
}

/// Waits until the program exits, exceeds a bound or is cancelled.
fn wait(
    platform: &dyn Platform,
    Started { program, at: started }: Started,
    request: &Request,
    monitor: &mut Monitor<'_>,
    reply_socket: &UnixStream,
) -> io::Result<WaitResult> {
    let pid = program.root;
    let exit_notifier = platform.exit_notifier(pid);
    let exit_event = exit_notifier.as_ref().map(Interest::readable);
    let judge_event = Interest::readable(reply_socket);
    let mut interests = vec![judge_event];
    interests.extend(exit_event);

    let partner = if request.side.is_some() { Partner::Unseen } else { Partner::None };
    let mut idleness = Idleness::new(platform, program, request.judge_thread, partner, started);
    let mut suspension = Suspension::new(request.judge_thread);
    let mut must_report_blocking = false;
    let mut open_outputs = match request.side {
        Some(Side::Solution) => vec![Side::Solution, Side::Interactor],
        Some(Side::Interactor) | None => Vec::new(),
    };
    let mut next_scan = started + platform.scan_interval();
    loop {
        let mut timeout = next_scan.saturating_duration_since(Instant::now());
        if exit_event.is_none() {
            timeout = timeout.min(exit_check_interval(started.elapsed()));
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
            match protocol::read_message(reply_socket) {
                Ok(Update::ReportBlocking) => {
                    must_report_blocking = true;
                    idleness.restart_scans_blocked();
                }
                Ok(Update::Partner(partner)) => idleness.set_partner(partner),
                Err(_) => return Ok(WaitResult::MustStop(ExitReason::Cancelled)),
            }
        }
        if Instant::now() < next_scan {
            continue;
        }

        let processes = monitor.scanner().scan();
        if request.shares_terminal {
            suspension.follow_judge(platform, &processes);
        } else {
            idleness.sample(&processes);
        }
        if let Some(bound) = monitor.find_exceeded_bound(&processes, idleness.total()) {
            return Ok(WaitResult::MustStop(ExitReason::Stopped(bound)));
        }
        if must_report_blocking && idleness.scans_blocked() >= SCANS_UNTIL_BLOCKED {
            must_report_blocking = false;
            _ = protocol::write_message(reply_socket, &Reply::Blocked);
        }
        if idleness.scans_blocked() >= SCANS_UNTIL_CLOSED {
            // A wrong guess about the interactor only lets the solution see its exit sooner. One
            // about the solution could turn a crash into the interactor's verdict.
            let has_closed = |side: &mut Side| {
                idleness.has_closed_output(*side, &processes).unwrap_or(*side == Side::Interactor)
            };
            for side in open_outputs.extract_if(.., has_closed) {
                _ = protocol::write_message(reply_socket, &Reply::ClosedOutput(side));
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
    let first_scan = Instant::now() + TIME_TO_DIE;
    // The runner adopts orphans, so this loop ends exactly when no descendant is left.
    while let Ok(orphan) = sys::reap_any_finished() {
        if let Some(orphan) = orphan {
            total.cpu += orphan.cpu;
            total.memory = total.memory.max(orphan.memory);
        } else if Instant::now() < first_scan && test_kill_process_group(pid).is_ok() {
            std::thread::sleep(Duration::from_micros(20));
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
