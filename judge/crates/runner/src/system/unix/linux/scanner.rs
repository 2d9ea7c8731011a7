//! Finds a runner's descendants in `/proc`. It adopts orphans, so these are the whole program.

use std::collections::HashSet;

use rustix::process::Pid;

use super::procfs::{self, Stat};
use crate::bounds::MAX_PROCESSES;
use crate::system::unix::platform::{Process, ProcessScanner};

/// A process gets its number a moment before `/proc` lists it, so a scan can miss the newest one.
/// One scan in this many therefore lists `/proc` even if no number has been given out since.
const FULL_SCAN_PERIOD: usize = 4;

#[derive(Default)]
pub struct DescendantScanner {
    runner: i32,
    /// These processes are known not to be descendants, so they are not read again.
    unrelated: HashSet<i32>,
    /// The last scan found these descendants.
    descendants: Vec<i32>,
    /// This was the system's newest process at the last scan. `None` forces a full scan.
    newest_pid: Option<i32>,
    scan_count: usize,
}

impl DescendantScanner {
    pub fn new(runner: Pid) -> Self {
        Self { runner: runner.as_raw_pid(), ..Self::default() }
    }

    /// Returns the processes to read. If none has started since the last scan, its result will do.
    fn candidates(&mut self) -> Vec<i32> {
        let newest_pid = procfs::newest_pid();
        let none_has_started = newest_pid.is_some() && newest_pid == self.newest_pid;
        self.newest_pid = newest_pid;
        self.scan_count += 1;
        if none_has_started && !self.scan_count.is_multiple_of(FULL_SCAN_PERIOD) {
            self.descendants.clone()
        } else {
            procfs::all_pids()
        }
    }
}

impl ProcessScanner for DescendantScanner {
    fn scan(&mut self) -> Vec<Process> {
        let candidates = self.candidates();
        let runner = self.runner;
        let roots = [0, runner];
        let mut unrelated = HashSet::from(roots);
        let mut found = Vec::new();
        let mut undecided: Vec<Stat> = Vec::new();
        self.descendants.clear();

        for pid in candidates {
            if pid == runner || self.unrelated.contains(&pid) {
                unrelated.insert(pid);
                continue;
            }
            undecided.extend(Stat::read(pid));
            // A process is decided once its parent is. That is usually at once, since a parent is
            // listed before its children unless the numbers have wrapped round.
            while let Some(index) = undecided.iter().rposition(|stat| {
                unrelated.contains(&stat.parent) || self.descendants.contains(&stat.parent)
            }) {
                let Stat { parent, process, .. } = undecided.swap_remove(index);
                if parent == runner || self.descendants.contains(&parent) {
                    self.descendants.push(process.pid.as_raw_pid());
                    found.push(process);
                } else {
                    unrelated.insert(process.pid.as_raw_pid());
                }
            }
            if found.len() > MAX_PROCESSES {
                self.newest_pid = None;
                return found;
            }
        }
        // A scan of only the known descendants meets no unrelated process, and must not forget
        // them.
        if unrelated.len() > roots.len() {
            self.unrelated = unrelated;
        }
        // A process stays undecided if its parent ended during this scan. A full scan will place
        // it.
        if !undecided.is_empty() {
            self.newest_pid = None;
        }
        found
    }
}
