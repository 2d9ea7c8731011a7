//! In the runner: starts one program, holds it to its bounds, and ends all that it started.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpgid, getpgrp, kill_process, kill_process_group,
};

use super::platform::{Platform, ProcessScanner};
use super::protocol::{self, Exit, News};
use super::sys::{self, Plan, Reaped};
use super::{Bound, Bounds, Ending, MAX_PROCESSES, MAX_THREADS};

/// Time spent waiting for a core is not idleness, up to this many times the wall bound.
const PATIENCE: u32 = 10;

/// One look can catch a busy program between two of its threads.
const RESTS: u32 = 2;

pub fn run(platform: &dyn Platform, plan: &Plan<'_>, ticket: &UnixStream) -> io::Result<Exit> {
    let started = Instant::now();
    let pid = platform.spawn(plan)?;
    let mut watch = Watch {
        platform,
        census: platform.census(pid),
        pid,
        bounds: plan.bounds,
        started,
        cpu: Duration::ZERO,
        memory: 0,
    };
    let stopped = watch.until_it_ends(ticket);
    let wall = started.elapsed();
    if !matches!(stopped, Ok(None)) {
        // While the program lives, the children that have left its group can still be traced to it.
        // It is frozen first, so that it starts no more of them.
        _ = kill_process_group(pid, Signal::STOP);
        watch.census.take();
    }
    let total = end_all(pid, &mut *watch.census)?;
    Ok(Exit {
        ending: stopped?.unwrap_or(match total.ending {
            Ending::Crashed(crate::Crash { signal: libc::SIGXFSZ }) => {
                Ending::Stopped(Bound::Output)
            }
            ending => ending,
        }),
        cpu: total.cpu.max(watch.cpu),
        wall,
        memory: total.memory.max(watch.memory),
    })
}

struct Watch<'a> {
    platform: &'a dyn Platform,
    census: Box<dyn ProcessScanner>,
    pid: Pid,
    bounds: Bounds,
    started: Instant,
    /// The highest totals that a census has seen.
    cpu: Duration,
    memory: u64,
}

impl Watch<'_> {
    /// Waits for the program to exit, or for a reason to stop it.
    fn until_it_ends(&mut self, ticket: &UnixStream) -> io::Result<Option<Ending>> {
        let exit_notice = self.platform.exit_notice(self.pid);
        let mut events = vec![PollFd::new(ticket, PollFlags::IN)];
        events.extend(exit_notice.as_ref().map(|notice| PollFd::new(notice, PollFlags::IN)));
        let interval = self.platform.census_interval();
        let mut next_census = self.started + interval;
        // Once the judge has asked: how many looks in a row have found the program asleep.
        let mut rests = None;
        loop {
            let mut timeout = next_census.saturating_duration_since(Instant::now());
            if exit_notice.is_none() {
                let poll_interval = Duration::from_micros(200) + self.started.elapsed() / 16;
                timeout = timeout.min(poll_interval).min(Duration::from_millis(5));
            }
            let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
            rustix::io::retry_on_intr(|| rustix::event::poll(&mut events, Some(&timeout)))?;
            let has_exited = match events.get(1) {
                Some(notice) => !notice.revents().is_empty(),
                None => has_exited(self.pid)?,
            };
            if has_exited {
                return Ok(None);
            }
            if !events[0].revents().is_empty() {
                if !matches!((&*ticket).read(&mut [0]), Ok(1)) {
                    return Ok(Some(Ending::Cancelled));
                }
                rests = Some(0);
            }
            if Instant::now() >= next_census {
                if let Some(bound) = self.broken_bound() {
                    return Ok(Some(Ending::Stopped(bound)));
                }
                rests = rests.map(|rests| if self.is_asleep() { rests + 1 } else { 0 });
                if rests.take_if(|rests| *rests == RESTS).is_some() {
                    _ = protocol::write(ticket, &News::AtRest);
                }
                next_census = Instant::now() + interval;
            }
        }
    }

    fn is_asleep(&mut self) -> bool {
        self.census.take().iter().all(|process| self.platform.is_asleep(process))
    }

    fn broken_bound(&mut self) -> Option<Bound> {
        let processes = self.census.take();
        let threads: usize = processes.iter().map(|process| process.threads).sum();
        if processes.len() > MAX_PROCESSES || threads > MAX_THREADS {
            return Some(Bound::Processes);
        }
        self.cpu = self.cpu.max(processes.iter().map(|process| process.cpu).sum());
        let mut memory: u64 = processes.iter().map(|process| process.resident).sum();
        if processes.len() > 1 && memory > self.memory {
            // Forked processes share pages, which count once. A look during which they come and
            // go can count a page twice, so a new peak takes two looks.
            let mut look = || self.census.take().iter().map(|p| self.platform.share_of(p)).sum();
            memory = look();
            if memory > self.memory {
                memory = memory.min(look());
            }
        }
        self.memory = self.memory.max(memory);

        let elapsed = self.started.elapsed();
        let is_idle = |wall: Duration| {
            let starved = || processes.iter().map(|p| self.platform.time_starved(p.pid)).max();
            elapsed > wall
                && (elapsed > wall + starved().unwrap_or_default() || elapsed > wall * PATIENCE)
        };
        if self.bounds.memory.is_some_and(|bound| self.memory > bound) {
            Some(Bound::Memory)
        } else if self.bounds.cpu.is_some_and(|bound| self.cpu > bound) {
            Some(Bound::Cpu)
        } else {
            self.bounds.wall.is_some_and(is_idle).then_some(Bound::Wall)
        }
    }
}

/// Looks without reaping, so that the number of its process group stays taken.
fn has_exited(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(rustix::process::waitid(WaitId::Pid(pid), options)?.is_some())
}

/// Kills and reaps the program and all its descendants. Returns its ending, with their usage added.
fn end_all(pid: Pid, census: &mut dyn ProcessScanner) -> io::Result<Reaped> {
    let kill = |pid| {
        // A process that keeps forking and exiting is gone before it is found, but its group stays.
        let joined = getpgid(Some(pid)).ok().filter(|&group| group != getpgrp());
        for group in joined.into_iter().chain([pid]) {
            _ = kill_process_group(group, Signal::KILL);
        }
        _ = kill_process(pid, Signal::KILL);
    };
    census.strays().into_iter().for_each(kill);
    kill(pid);
    let mut total = sys::reap(pid)?;
    // Orphans come to the runner, so it has no child left exactly when nothing is left.
    while let Ok(orphan) = sys::reap_any_finished() {
        if let Some(orphan) = orphan {
            total.cpu += orphan.cpu;
            total.memory = total.memory.max(orphan.memory);
        } else {
            census.take().into_iter().for_each(|process| kill(process.pid));
            std::thread::sleep(Duration::from_micros(200));
        }
    }
    Ok(total)
}
