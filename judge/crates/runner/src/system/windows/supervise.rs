//! A thread's handling of one program: starts it, watches it, and kills all that it started.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{OnceLock, Weak};
use std::time::{Duration, Instant};

use super::sys::{JobObject, Process, Start};
use super::{crashes, environment};
use crate::bounds::{Bound, MAX_PROCESSES};
use crate::command::Command;
use crate::system::outcome::{Descendant, Exit, ExitReason, Outcome};
use crate::system::request::{ProgramStreams, Side};

const SCAN_INTERVAL: Duration = Duration::from_millis(10);

/// A program counts as blocked after this many scans in a row find its CPU time unchanged. They
/// span several ticks of the system's clock.
const SCANS_UNTIL_BLOCKED: u32 = 5;

/// One scan stands for at most this long, since a judge that was starved or frozen does not know
/// what happened meanwhile.
const LONGEST_SCAN: Duration = Duration::from_millis(200);

/// A process that is stuck in a driver may outlast its killing. The judge waits this long for it.
const KILL_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Plan {
    pub command: Command,
    pub folder: PathBuf,
    pub scratch: PathBuf,
    pub side: Option<Side>,
}

/// What a supervisor and the worker that waits for it tell each other.
#[derive(Default)]
pub struct Progress {
    pub is_cancelled: AtomicBool,
    pub partner: OnceLock<Weak<Progress>>,
    pub has_started: AtomicBool,
    /// This many scans in a row have found the CPU time unchanged.
    pub still_scans: AtomicU32,
    pub outcome: OnceLock<Outcome>,
    /// The program has started or ended since the worker last looked.
    pub has_news: AtomicBool,
}

impl Progress {
    pub fn is_still(&self) -> bool {
        self.still_scans.load(Ordering::Relaxed) >= SCANS_UNTIL_BLOCKED
    }

    pub fn finish(&self, outcome: Outcome) {
        _ = self.outcome.set(outcome);
        self.has_news.store(true, Ordering::Release);
    }
}

pub fn run(plan: &Plan, streams: ProgramStreams, progress: &Progress) -> io::Result<Exit> {
    // The system's own limit stops a fork bomb that grows faster than the scans.
    let job = JobObject::new(2 * MAX_PROCESSES as u32)?;
    // Asking this of a pipe can block once a program writes to it.
    let has_output_file = super::sys::is_on_disk(&streams.stdout);
    let root = Process::start(&Start {
        arguments: &plan.command.arguments,
        environment: &environment::complete(&plan.command.environment, &plan.scratch),
        folder: &plan.folder,
        streams: [&streams.stdin, &streams.stdout, &streams.stderr],
        job: &job,
    })?;
    let started = Instant::now();
    // Only the judge may keep a pipe from ending.
    let ProgramStreams { stdin, stdout, stderr, .. } = streams;
    drop((stdin, stderr));
    let output_file = has_output_file.then_some(stdout);
    progress.has_started.store(true, Ordering::Release);
    progress.has_news.store(true, Ordering::Release);

    let mut supervisor = Supervisor {
        plan,
        progress,
        job,
        root,
        output_file,
        last_seen: Vec::new(),
        descendants: Vec::new(),
        peak_memory: 0,
        cpu: Duration::ZERO,
        idle: Duration::ZERO,
        started,
        last_scan: started,
    };
    let reason = supervisor.wait();
    let wall = started.elapsed();
    supervisor.kill_all();
    let reason = match reason? {
        ExitReason::Exited(_) | ExitReason::Crashed(_) if supervisor.has_written_too_much() => {
            ExitReason::Stopped(Bound::Output)
        }
        reason => reason,
    };
    supervisor.add_own_peaks();
    let memory = supervisor.peak_memory.max(supervisor.root.memory().peak);
    let Supervisor { job, descendants, .. } = supervisor;
    Ok(Exit { reason, cpu: job.cpu(), wall, memory, descendants })
}

struct Supervisor<'a> {
    plan: &'a Plan,
    progress: &'a Progress,
    job: JobObject,
    root: Process,
    /// This is standard output, unless that is a pipe or a terminal.
    output_file: Option<File>,
    /// The last scan found these processes. A handle keeps a process's figures after its end.
    last_seen: Vec<Process>,
    descendants: Vec<Descendant>,
    peak_memory: u64,
    /// The last scan found this much.
    cpu: Duration,
    idle: Duration,
    started: Instant,
    last_scan: Instant,
}

impl Supervisor<'_> {
    /// Waits until the program exits, exceeds a bound or is cancelled.
    fn wait(&mut self) -> io::Result<ExitReason> {
        loop {
            if let Some(code) = self.root.wait(SCAN_INTERVAL)? {
                return Ok(crashes::reason_for(code));
            }
            if self.progress.is_cancelled.load(Ordering::Relaxed) {
                return Ok(ExitReason::Cancelled);
            }
            if let Some(bound) = self.find_exceeded_bound() {
                return Ok(ExitReason::Stopped(bound));
            }
        }
    }

    fn find_exceeded_bound(&mut self) -> Option<Bound> {
        let ids = self.job.process_ids();
        if ids.len() > MAX_PROCESSES {
            return Some(Bound::Processes);
        }
        self.add_own_peaks();
        self.last_seen = ids.into_iter().filter_map(Process::open).collect();
        let mut memory = 0;
        for process in &self.last_seen {
            let own = process.memory();
            memory += own.current;
            if process.id != self.root.id {
                let seen = Descendant { id: process.id, cpu: process.cpu(), memory: own.peak };
                seen.add_to(&mut self.descendants);
            }
        }
        self.peak_memory = self.peak_memory.max(memory);
        let cpu = self.job.cpu();
        if std::mem::replace(&mut self.cpu, cpu) == cpu {
            self.progress.still_scans.fetch_add(1, Ordering::Relaxed);
        } else {
            self.progress.still_scans.store(0, Ordering::Relaxed);
        }
        let previous = std::mem::replace(&mut self.last_scan, Instant::now());
        if self.is_idle() {
            self.idle += (self.last_scan - previous).min(LONGEST_SCAN);
        }
        // Several threads can use more CPU time than has passed on the clock.
        let own_time = (cpu + self.idle).min(self.started.elapsed());

        let bounds = self.plan.command.bounds;
        if bounds.memory.is_some_and(|bound| self.peak_memory > bound) {
            Some(Bound::Memory)
        } else if bounds.cpu.is_some_and(|bound| cpu > bound) {
            Some(Bound::Cpu)
        } else if bounds.wall.is_some_and(|bound| own_time > bound) {
            Some(Bound::Wall)
        } else if self.has_written_too_much() {
            Some(Bound::Output)
        } else {
            None
        }
    }

    /// Catches a peak between two scans, in a program that a launcher such as `py.exe` has started.
    fn add_own_peaks(&mut self) {
        let peaks = self.last_seen.iter().map(|process| process.memory().peak);
        self.peak_memory = peaks.fold(self.peak_memory, u64::max);
    }

    /// Whether the program only waits, and not for the other program of a dialogue to do its work.
    fn is_idle(&self) -> bool {
        let Some(side) = self.plan.side else { return self.progress.is_still() };
        let Some(partner) = self.progress.partner.get().and_then(Weak::upgrade) else {
            return false;
        };
        // An interactor is never idle while the solution lives.
        let is_partner_idle =
            partner.outcome.get().is_some() || (side == Side::Solution && partner.is_still());
        is_partner_idle && self.progress.is_still()
    }

    /// Windows cannot limit a file's size, so the files are measured.
    fn has_written_too_much(&self) -> bool {
        let Some(bound) = self.plan.command.bounds.output else { return false };
        let output = self.output_file.as_ref().and_then(|file| file.metadata().ok());
        // A large input file may lie in the scratch folder, though the program wrote nothing.
        output.is_some_and(|output| output.len() > bound)
            || (self.job.bytes_written() > bound && has_file_over(&self.plan.scratch, bound))
    }

    /// Returns once the processes are gone, since their files can be removed only then.
    fn kill_all(&self) {
        let started = Instant::now();
        let processes =
            Vec::from_iter(self.job.process_ids().into_iter().filter_map(Process::open));
        self.job.terminate(crashes::KILLED as u32);
        for process in processes.iter().chain([&self.root]) {
            _ = process.wait(KILL_TIMEOUT.saturating_sub(started.elapsed()));
        }
    }
}

fn has_file_over(folder: &Path, size: u64) -> bool {
    folder.read_dir().into_iter().flatten().flatten().any(|entry| {
        // A folder's listing shows an old size for a file that is still open.
        let path = entry.path();
        let Ok(metadata) = path.symlink_metadata() else { return false };
        if metadata.is_dir() { has_file_over(&path, size) } else { metadata.len() > size }
    })
}
