//! What `/proc` says about processes.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::MAX_PROCESSES;
use crate::platform::{Process, ProcessScanner};

/// The runner's descendants. It adopts orphans, so these are all of the program's processes.
#[derive(Default)]
pub struct Descendants {
    /// Known to be someone else's, and so not read again.
    foreign: HashSet<i32>,
    /// The last census, and the system's newest process at the time.
    known: Vec<i32>,
    newest: Option<i32>,
    taken: usize,
}

impl ProcessScanner for Descendants {
    fn take(&mut self) -> Vec<Process> {
        let newest = newest_process();
        self.taken += 1;
        // A process is numbered a moment before it is listed, so look now and then in any case.
        let is_unchanged =
            newest.is_some() && newest == self.newest && !self.taken.is_multiple_of(4);
        let candidates = match is_unchanged {
            true => self.known.clone(),
            false => all_processes(),
        };
        self.newest = newest;

        let runner = rustix::process::getpid().as_raw_pid();
        let mut foreign = HashSet::from([0, runner]);
        let (mut ours, mut undecided) = (Vec::new(), Vec::new());
        self.known.clear();
        for pid in candidates {
            if pid == runner || self.foreign.contains(&pid) {
                foreign.insert(pid);
                continue;
            }
            undecided.extend(Stat::read(pid));
            // A parent is listed before its children, except when the numbers have wrapped round.
            while let Some(index) = undecided.iter().rposition(|stat: &Stat| {
                foreign.contains(&stat.parent) || self.known.contains(&stat.parent)
            }) {
                let Stat { parent, process, .. } = undecided.swap_remove(index);
                if parent == runner || self.known.contains(&parent) {
                    self.known.push(process.pid.as_raw_pid());
                    ours.push(process);
                } else {
                    foreign.insert(process.pid.as_raw_pid());
                }
            }
            if ours.len() > MAX_PROCESSES {
                self.newest = None;
                return ours;
            }
        }
        if foreign.len() > 2 {
            self.foreign = foreign;
        }
        // A process whose parent ended during the census is placed by the next one.
        self.newest = self.newest.filter(|_| undecided.is_empty());
        ours
    }
}

struct Stat {
    process: Process,
    parent: i32,
    session: i32,
}

impl Stat {
    fn read(pid: i32) -> Option<Self> {
        let mut stat = Self::read_file(pid, format!("/proc/{pid}/stat").as_ref())?;
        // Once the main thread has exited, only the others show the memory that they share.
        if stat.process.resident == 0 && stat.process.threads > 1 {
            let threads = threads_of(pid).filter_map(|at| Self::read_file(pid, &at.join("stat")));
            stat.process.resident = threads.map(|t| t.process.resident).max().unwrap_or(0);
        }
        Some(stat)
    }

    fn read_file(pid: i32, path: &Path) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = File::open(path).ok()?.read(&mut buffer).ok()?;
        // The name, which is field 2, may hold anything; the numbering below is that of proc(5).
        let after_name = &buffer[memchr::memrchr(b')', &buffer[..length])? + 1..length];
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        let process = Process {
            pid: Pid::from_raw(pid)?,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            resident: field(24)? * rustix::param::page_size() as u64,
            threads: field(20)? as usize,
            is_asleep: !matches!(fields[0], "R" | "D"),
        };
        Some(Self { process, parent: field(4)? as i32, session: field(6)? as i32 })
    }
}

fn all_processes() -> Vec<i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn threads_of(pid: i32) -> impl Iterator<Item = PathBuf> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.map(|thread| thread.path())
}

pub fn are_all_threads_asleep(pid: Pid) -> bool {
    let pid = pid.as_raw_pid();
    let mut threads = threads_of(pid).filter_map(|at| Stat::read_file(pid, &at.join("stat")));
    threads.all(|thread| thread.process.is_asleep)
}

pub fn parent_of(pid: Pid) -> Option<Pid> {
    Pid::from_raw(Stat::read(pid.as_raw_pid())?.parent)
}

/// This process's children that have left its session.
pub fn children_in_other_sessions() -> Vec<Pid> {
    let own = rustix::process::getpid().as_raw_pid();
    let session = Stat::read(own).map(|stat| stat.session);
    let all = all_processes().into_iter().filter_map(Stat::read);
    let children = all.filter(|stat| stat.parent == own && Some(stat.session) != session);
    children.map(|stat| stat.process.pid).collect()
}

/// `/proc/loadavg` ends in `RUNNING/TASKS NEWEST`.
fn load_field(from_the_end: usize) -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.trim().rsplit([' ', '/']).nth(from_the_end)?.parse().ok()
}

fn newest_process() -> Option<i32> {
    load_field(0).map(|pid| pid as i32).filter(|&pid| pid > 0)
}

pub fn tasks_on_the_system() -> Option<u64> {
    load_field(1).filter(|&tasks| tasks > 0)
}

pub fn proportional_memory(pid: Pid) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let line = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

/// The longest that any one thread has waited for a core, in all.
pub fn time_on_run_queue(pid: Pid) -> Duration {
    let waited = threads_of(pid.as_raw_pid()).filter_map(|thread| {
        let statistics = fs::read_to_string(thread.join("schedstat")).ok()?;
        statistics.split_whitespace().nth(1)?.parse().ok()
    });
    Duration::from_nanos(waited.max().unwrap_or(0))
}
