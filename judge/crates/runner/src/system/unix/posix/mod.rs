//! The portable platform, which uses `fork` and process groups. It has no sandbox.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_os = "macos"))]
mod ps;
mod row;
mod scanner;
mod table;

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use self::scanner::TableScanner;
use super::platform::{Activity, Platform, ProcessScanner};
use super::program_id::ProgramId;
use super::sys::{self, SpawnPlan};

pub struct Posix;

impl Platform for Posix {
    fn spawn(&self, plan: &SpawnPlan<'_>) -> io::Result<Pid> {
        sys::close_inherited_on_exec();
        sys::fork_and_exec(plan)
    }

    fn scanner(&self, program: ProgramId) -> Box<dyn ProcessScanner> {
        Box::new(TableScanner::new(program.root))
    }

    fn scan_interval(&self) -> Duration {
        Duration::from_millis(50)
    }

    fn thread_activity(&self, thread: Pid) -> Activity {
        let row = table::all_processes().into_iter().find(|row| row.process.pid == thread);
        row.map_or(Activity::Ended, |row| row.process.activity)
    }

    /// Each runner leads a session, which keeps its number for as long as any process is left in
    /// it.
    fn kill_orphans(&self, dead_runners: &[Pid], live_runners: &[Pid]) {
        let is_dead = |leader| dead_runners.contains(&leader) && !live_runners.contains(&leader);
        let orphaned_groups: HashSet<Pid> = table::all_processes()
            .into_iter()
            .filter(|row| sys::session_of(row.process.pid).is_some_and(is_dead))
            .filter_map(|row| row.group)
            .collect();
        for group in orphaned_groups {
            for process in TableScanner::new(group).scan() {
                _ = kill_process(process.pid, Signal::KILL);
            }
            _ = kill_process_group(group, Signal::KILL);
        }
    }
}
