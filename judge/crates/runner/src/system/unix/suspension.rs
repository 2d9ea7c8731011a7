//! Suspends and resumes a program together with the judge.
//!
//! A program is outside the terminal's session, so Ctrl-Z and `fg` reach only the judge.

use rustix::process::{Pid, Signal, kill_process};

use super::platform::{Activity, Platform, Process};

pub struct Suspension {
    judge_thread: Pid,
    /// A process that had stopped itself is not listed, and so stays stopped.
    suspended: Vec<Pid>,
}

impl Suspension {
    pub fn new(judge_thread: Pid) -> Self {
        Self { judge_thread, suspended: Vec::new() }
    }

    /// Brings `processes`, which have just been scanned, into the state that the judge is in.
    pub fn follow_judge(&mut self, platform: &dyn Platform, processes: &[Process]) {
        let is_suspended = platform.thread_activity(self.judge_thread) == Activity::Suspended;
        for process in processes {
            let was_suspended = self.suspended.contains(&process.pid);
            if is_suspended && !was_suspended && process.activity != Activity::Suspended {
                _ = kill_process(process.pid, Signal::STOP);
                self.suspended.push(process.pid);
            } else if !is_suspended && was_suspended {
                _ = kill_process(process.pid, Signal::CONT);
            }
        }
        if !is_suspended {
            self.suspended.clear();
        }
    }
}
