//! Tells a program that is idle from one that is kept waiting.
//!
//! A program can be kept waiting by a busy core, by the judge's thread that moves its streams, or
//! by its partner in a dialogue. Whichever of these has work to do is not asleep, so the program is
//! idle exactly when they all sleep at once.

use std::time::{Duration, Instant};

use rustix::process::Pid;

use super::platform::{Activity, Platform, Process, ProcessScanner};
use super::program_id::ProgramId;
use super::protocol::Partner;
use crate::system::request::Side;

/// One sample stands for at most this long, since a runner that was starved or frozen does not know
/// what happened meanwhile.
const LONGEST_SAMPLE: Duration = Duration::from_millis(200);

pub struct Idleness<'a> {
    platform: &'a dyn Platform,
    program: ProgramId,
    judge_thread: Pid,
    partner: Partner,
    partner_scanner: Option<Box<dyn ProcessScanner>>,
    /// The last sample that needed the partner's processes found these.
    partner_processes: Vec<Process>,
    last_sample: Instant,
    total: Duration,
    scans_blocked: u32,
}

impl<'a> Idleness<'a> {
    pub fn new(
        platform: &'a dyn Platform,
        program: ProgramId,
        judge_thread: Pid,
        partner: Partner,
        started: Instant,
    ) -> Self {
        Self {
            platform,
            program,
            judge_thread,
            partner,
            partner_scanner: None,
            partner_processes: Vec::new(),
            last_sample: started,
            total: Duration::ZERO,
            scans_blocked: 0,
        }
    }

    pub fn total(&self) -> Duration {
        self.total
    }

    /// How many samples have found the program blocked since it or its partner was last at work.
    pub fn scans_blocked(&self) -> u32 {
        self.scans_blocked
    }

    pub fn restart_scans_blocked(&mut self) {
        self.scans_blocked = 0;
    }

    pub fn set_partner(&mut self, partner: Partner) {
        self.partner = partner;
        self.partner_scanner = match partner {
            Partner::Running(program) => Some(self.platform.scanner(program)),
            Partner::None | Partner::Unseen => None,
        };
    }

    /// Looks at the program, whose `processes` have just been scanned.
    pub fn sample(&mut self, processes: &[Process]) {
        let previous = std::mem::replace(&mut self.last_sample, Instant::now());
        if self.partner == Partner::Unseen {
            return;
        }
        let mut activity = self.activity_of(processes);
        // A system that shows no process at all must still stop a program that hangs.
        if activity != Activity::Runnable && !processes.is_empty() {
            if let Some(scanner) = &mut self.partner_scanner {
                self.partner_processes = scanner.scan();
            }
            activity = activity.max(self.partner_activity());
            if activity != Activity::Runnable && !self.is_judge_asleep() {
                return;
            }
            // The states are read one by one, and one side may have woken another meanwhile.
            activity = activity.max(self.activity_of(processes)).max(self.partner_activity());
        }
        self.scans_blocked = if activity < Activity::InKernel { self.scans_blocked + 1 } else { 0 };
        if activity != Activity::Runnable {
            self.total += (self.last_sample - previous).min(LONGEST_SAMPLE);
        }
    }

    /// Whether one side of a dialogue has closed its standard output and lives on. `processes` are
    /// the solution's. Returns `None` if the system cannot tell.
    pub fn has_closed_output(&self, side: Side, processes: &[Process]) -> Option<bool> {
        let (program, processes) = match (side, self.partner) {
            (Side::Solution, Partner::Running(_)) => (self.program, processes),
            (Side::Interactor, Partner::Running(partner)) => (partner, &*self.partner_processes),
            (_, Partner::None | Partner::Unseen) => return Some(false),
        };
        for process in processes {
            if self.platform.holds_pipe(process, program.output?)? {
                return Some(false);
            }
        }
        // A program also closes its output on its way out, but then it does not sleep afterwards.
        Some(self.is_alive(program, processes) && self.activity_of(processes) < Activity::InKernel)
    }

    fn activity_of(&self, processes: &[Process]) -> Activity {
        if processes.iter().any(|process| process.activity == Activity::Runnable) {
            return Activity::Runnable;
        }
        let activities = processes.iter().map(|process| self.platform.activity(process));
        activities.max().unwrap_or(Activity::Ended)
    }

    fn partner_activity(&self) -> Activity {
        let Partner::Running(partner) = self.partner else { return Activity::Ended };
        if self.is_alive(partner, &self.partner_processes) {
            self.activity_of(&self.partner_processes)
        } else {
            // The partner's runner has yet to tell the judge.
            Activity::Runnable
        }
    }

    fn is_alive(&self, program: ProgramId, processes: &[Process]) -> bool {
        let root = processes.iter().find(|process| process.pid == program.root);
        root.is_some_and(|root| self.platform.activity(root) != Activity::Ended)
    }

    fn is_judge_asleep(&self) -> bool {
        self.platform.thread_activity(self.judge_thread) <= Activity::Asleep
    }
}
