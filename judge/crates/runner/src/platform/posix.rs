//! The portable way: `fork`, process groups, and `ps`. It has no sandbox.

use std::collections::HashSet;
use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::{Platform, Process, ProcessScanner};
use crate::sys::{self, Plan};

pub struct Posix;

impl Platform for Posix {
    fn spawn(&self, plan: &Plan<'_>) -> io::Result<Pid> {
        sys::close_inherited_on_exec();
        sys::fork_and_exec(plan)
    }

    fn census(&self, root: Pid) -> Box<dyn ProcessScanner> {
        Box::new(Listing::new(root))
    }

    fn census_interval(&self) -> Duration {
        Duration::from_millis(50)
    }

    /// A runner leads a session, which keeps its number for as long as anything is left in it.
    fn end_orphans(&self, dead: &[Pid], living: &[Pid]) {
        let is_orphan = |row: &&Row| {
            let session = sys::session_of(row.process.pid);
            session.is_some_and(|leader| dead.contains(&leader) && !living.contains(&leader))
        };
        let all = all_processes();
        let groups: HashSet<Pid> =
            all.iter().filter(is_orphan).filter_map(|row| row.group).collect();
        for root in groups {
            for process in Listing::new(root).take() {
                _ = kill_process(process.pid, Signal::KILL);
            }
            _ = kill_process_group(root, Signal::KILL);
        }
    }
}

struct Listing {
    root: Pid,
    /// Those of the last census, which stay the program's even if they leave its tree and group.
    known: Vec<Pid>,
}

impl Listing {
    fn new(root: Pid) -> Self {
        Self { root, known: Vec::new() }
    }
}

impl ProcessScanner for Listing {
    fn take(&mut self) -> Vec<Process> {
        let mut others = all_processes();
        let mut ours: Vec<Process> = Vec::new();
        loop {
            let belongs = |row: &mut Row| {
                row.group == Some(self.root)
                    || self.known.contains(&row.process.pid)
                    || ours.iter().any(|process| Some(process.pid) == row.parent)
            };
            let found: Vec<Row> = others.extract_if(.., belongs).collect();
            if found.is_empty() {
                self.known = ours.iter().map(|process| process.pid).collect();
                return ours;
            }
            ours.extend(found.into_iter().map(|row| row.process));
        }
    }

    fn strays(&mut self) -> Vec<Pid> {
        // A program that ended before the first census, or was alone at the last, is spared a `ps`.
        if self.known.len() > 1 {
            self.take();
        }
        self.known.clone()
    }
}

struct Row {
    process: Process,
    parent: Option<Pid>,
    group: Option<Pid>,
}

fn all_processes() -> Vec<Row> {
    let mut ps = Command::new("/bin/ps");
    let columns = ["pid=", "ppid=", "pgid=", "rss=", "time=", "state="];
    ps.arg("-A").args(columns.into_iter().flat_map(|column| ["-o", column]));
    let listing = ps.stdin(Stdio::null()).output().map(|ps| ps.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).lines().filter_map(row).collect()
}

fn row(line: &str) -> Option<Row> {
    let [pid, parent, group, resident, time, state] =
        line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let id = |text: &str| Pid::from_raw(text.parse::<u32>().ok()?.try_into().ok()?);
    let resident = resident.parse::<u64>().ok()? * 1024;
    let is_asleep = !state.starts_with(['R', 'D', 'U']);
    let process =
        Process { pid: id(pid)?, cpu: clock_time(time)?, resident, threads: 1, is_asleep };
    Some(Row { process, parent: id(parent), group: id(group) })
}

/// Reads `[[DD-]HH:]MM:SS[.ss]`.
fn clock_time(text: &str) -> Option<Duration> {
    let mut parts = text.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86_400.0]);
    let seconds =
        parts.try_fold(0.0, |sum, (part, unit)| Some(sum + unit * part.parse::<f64>().ok()?));
    Duration::try_from_secs_f64(seconds?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_times_of_both_kinds_of_ps_are_read() {
        assert_eq!(clock_time("1:02.50"), Some(Duration::from_millis(62_500)));
        assert_eq!(clock_time("1-01:00:03"), Some(Duration::from_secs(90_003)));
    }
}
