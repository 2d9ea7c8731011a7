//! Measures a running program from the judge, finely enough to time one turn of a dialogue.

use std::time::Duration;

use super::current;
use super::platform::{Activity, Process, ProcessScanner};
use super::program_id::ProgramId;

/// On a system that has no clock for another process, a program uses no CPU time and is always
/// asleep. Whoever adds the two then gets the time on the wall clock.
pub struct Meter {
    scanner: Option<Box<dyn ProcessScanner>>,
    processes: Vec<Process>,
    cpu: Duration,
}

impl Meter {
    pub(super) fn new(program: ProgramId) -> Self {
        let platform = current::platform();
        let has_clocks = platform.cpu_clock(program.runner).is_some();
        let scanner = has_clocks.then(|| platform.scanner(program));
        let mut meter = Self { scanner, processes: Vec::new(), cpu: Duration::ZERO };
        meter.find_processes();
        meter
    }

    /// Looks for processes that have started since the last call, which is slow beside the rest.
    pub fn find_processes(&mut self) {
        if let Some(scanner) = &mut self.scanner {
            self.processes = scanner.scan();
        }
    }

    /// The CPU time that the program has used since it started. It never falls.
    pub fn cpu(&mut self) -> Duration {
        // The clock is exact, but only the scan includes the children that have been waited for.
        let cpu_of = |process: &Process| {
            current::platform().cpu_clock(process.pid).unwrap_or_default().max(process.cpu)
        };
        self.cpu = self.cpu.max(self.processes.iter().map(cpu_of).sum());
        self.cpu
    }

    /// How long the program has waited for a core. This is complete only while it is asleep.
    pub fn core_wait(&self) -> Duration {
        self.processes.iter().map(|process| current::platform().core_wait(process.pid)).sum()
    }

    /// Whether the program lives, and none of its threads runs or waits for a core or a disk.
    pub fn is_asleep(&self) -> bool {
        let activities = self.processes.iter().map(|process| current::platform().activity(process));
        self.scanner.is_none() || activities.max() == Some(Activity::Asleep)
    }
}
