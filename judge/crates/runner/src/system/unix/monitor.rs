//! Measures the processes of a running program, and compares their totals with its bounds.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::platform::{Platform, Process, ProcessScanner};
use super::program_id::ProgramId;
use crate::bounds::{Bound, Bounds, MAX_PROCESSES, MAX_THREADS};
use crate::system::outcome::Descendant;

pub struct Monitor<'a> {
    platform: &'a dyn Platform,
    scanner: Box<dyn ProcessScanner>,
    bounds: Bounds,
    started: Instant,
    /// These two are the highest totals that any scan has found.
    cpu: Duration,
    peak_memory: u64,
    /// This adds up every rise of the total. Unlike `cpu`, it keeps the time of children that
    /// nothing waited for.
    cpu_ever_seen: Duration,
    cpu_at_last_scan: Duration,
    root: Pid,
    descendants: Vec<Descendant>,
}

impl<'a> Monitor<'a> {
    pub fn new(
        platform: &'a dyn Platform,
        program: ProgramId,
        bounds: Bounds,
        started: Instant,
    ) -> Self {
        let scanner = platform.scanner(program);
        Self {
            platform,
            scanner,
            bounds,
            started,
            cpu: Duration::ZERO,
            peak_memory: 0,
            cpu_ever_seen: Duration::ZERO,
            cpu_at_last_scan: Duration::ZERO,
            root: program.root,
            descendants: Vec::new(),
        }
    }

    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    pub fn peak_memory(&self) -> u64 {
        self.peak_memory
    }

    pub fn into_descendants(self) -> Vec<Descendant> {
        self.descendants
    }

    pub fn scanner(&mut self) -> &mut dyn ProcessScanner {
        &mut *self.scanner
    }

    /// Updates the totals from `processes`, which have just been scanned. The program has been
    /// `idle` for this long in all.
    pub fn find_exceeded_bound(&mut self, processes: &[Process], idle: Duration) -> Option<Bound> {
        let threads: usize = processes.iter().map(|process| process.threads).sum();
        if processes.len() > MAX_PROCESSES || threads > MAX_THREADS {
            return Some(Bound::Processes);
        }
        let cpu = processes.iter().map(|process| process.cpu).sum();
        self.cpu = self.cpu.max(cpu);
        self.cpu_ever_seen += cpu.saturating_sub(self.cpu_at_last_scan);
        self.cpu_at_last_scan = cpu;
        self.update_peak_memory(processes);
        self.update_descendants(processes);
        // Several threads can use more CPU time than has passed on the clock.
        let own_time = (self.cpu_ever_seen + idle).min(self.started.elapsed());

        if self.bounds.memory.is_some_and(|bound| self.peak_memory > bound) {
            Some(Bound::Memory)
        } else if self.bounds.cpu.is_some_and(|bound| self.cpu > bound) {
            Some(Bound::Cpu)
        } else if self.bounds.wall.is_some_and(|bound| own_time > bound) {
            Some(Bound::Wall)
        } else {
            None
        }
    }

    fn update_descendants(&mut self, processes: &[Process]) {
        for process in processes.iter().filter(|process| process.pid != self.root) {
            let id = process.pid.as_raw_nonzero().get().unsigned_abs();
            let (cpu, memory) = (process.cpu, process.resident_memory);
            Descendant { id, cpu, memory }.add_to(&mut self.descendants);
        }
    }

    fn update_peak_memory(&mut self, processes: &[Process]) {
        let mut memory: u64 = processes.iter().map(|process| process.resident_memory).sum();
        // An untimed program, such as a compiler, need only be kept within its bound. The exact
        // figure would cost half as much CPU time as the compiler itself.
        let is_untimed = self.bounds.cpu.is_none();
        if processes.len() > 1 && is_untimed && self.bounds.memory.is_none_or(|it| memory <= it) {
            return;
        }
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
}
