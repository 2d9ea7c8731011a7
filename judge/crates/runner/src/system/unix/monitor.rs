//! Measures the processes of a running program, and compares their totals with its bounds.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::platform::{Platform, Process, ProcessScanner};
use crate::bounds::{Bound, Bounds, MAX_PROCESSES, MAX_THREADS};

/// Time spent waiting for a core extends the wall bound, up to this many times its length.
const MAX_WALL_FACTOR: u32 = 10;

pub struct Monitor<'a> {
    platform: &'a dyn Platform,
    scanner: Box<dyn ProcessScanner>,
    bounds: Bounds,
    started: Instant,
    /// These two are the highest totals that any scan has found.
    cpu: Duration,
    peak_memory: u64,
}

impl<'a> Monitor<'a> {
    pub fn new(platform: &'a dyn Platform, pid: Pid, bounds: Bounds, started: Instant) -> Self {
        let scanner = platform.scanner(pid);
        Self { platform, scanner, bounds, started, cpu: Duration::ZERO, peak_memory: 0 }
    }

    pub fn started(&self) -> Instant {
        self.started
    }

    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub fn peak_memory(&self) -> u64 {
        self.peak_memory
    }

    pub fn scanner(&mut self) -> &mut dyn ProcessScanner {
        &mut *self.scanner
    }

    /// Whether every thread of the program is waiting for something other than a core.
    pub fn is_asleep(&mut self) -> bool {
        self.scanner.scan().iter().all(|process| self.platform.is_asleep(process))
    }

    /// Scans the program's processes, and updates the totals.
    pub fn find_exceeded_bound(&mut self) -> Option<Bound> {
        let processes = self.scanner.scan();
        let threads: usize = processes.iter().map(|process| process.threads).sum();
        if processes.len() > MAX_PROCESSES || threads > MAX_THREADS {
            return Some(Bound::Processes);
        }
        self.cpu = self.cpu.max(processes.iter().map(|process| process.cpu).sum());
        self.update_peak_memory(&processes);

        if self.bounds.memory.is_some_and(|bound| self.peak_memory > bound) {
            Some(Bound::Memory)
        } else if self.bounds.cpu.is_some_and(|bound| self.cpu > bound) {
            Some(Bound::Cpu)
        } else if self.bounds.wall.is_some_and(|bound| self.exceeds_wall(bound, &processes)) {
            Some(Bound::Wall)
        } else {
            None
        }
    }

    fn update_peak_memory(&mut self, processes: &[Process]) {
        let mut memory: u64 = processes.iter().map(|process| process.resident_memory).sum();
        if processes.len() > 1 && memory > self.peak_memory {
            // Forked processes share pages, which must count only once. A scan during which
            // processes start or end can still count a page twice, so a new peak needs two scans.
            memory = self.scan_proportional_memory();
            if memory > self.peak_memory {
                memory = memory.min(self.scan_proportional_memory());
            }
        }
        self.peak_memory = self.peak_memory.max(memory);
    }

    fn scan_proportional_memory(&mut self) -> u64 {
        self.scanner.scan().iter().map(|process| self.platform.proportional_memory(process)).sum()
    }

    fn exceeds_wall(&self, bound: Duration, processes: &[Process]) -> bool {
        let elapsed = self.started.elapsed();
        if elapsed <= bound {
            return false;
        }
        let waits = processes.iter().map(|process| self.platform.time_on_run_queue(process.pid));
        elapsed > bound + waits.max().unwrap_or_default() || elapsed > bound * MAX_WALL_FACTOR
    }
}
