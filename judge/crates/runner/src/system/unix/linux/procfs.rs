//! Reads facts about processes from `/proc`.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::Pid;

use crate::system::unix::platform::{Activity, Process};

/// The contents of `/proc/PID/stat`.
pub struct Stat {
    pub process: Process,
    pub parent: i32,
    session: i32,
}

impl Stat {
    /// Returns `None` if the process has gone.
    pub fn read(pid: i32) -> Option<Self> {
        let mut stat = Self::read_file(pid, format!("/proc/{pid}/stat").as_ref())?;
        // Once the main thread has exited, only the others show the memory that they share.
        if stat.process.resident_memory == 0 && stat.process.threads > 1 {
            let figures = Self::of_threads(pid).map(|thread| thread.process.resident_memory);
            stat.process.resident_memory = figures.max().unwrap_or(0);
        }
        Some(stat)
    }

    fn of_threads(pid: i32) -> impl Iterator<Item = Self> {
        thread_folders(pid).filter_map(move |folder| Self::read_file(pid, &folder.join("stat")))
    }

    fn read_file(pid: i32, path: &Path) -> Option<Self> {
        let mut buffer = [0; 1024];
        let length = File::open(path).ok()?.read(&mut buffer).ok()?;
        // The name, which is field 2, may hold any bytes. Fields are numbered as in proc(5).
        let after_name = &buffer[memchr::memrchr(b')', &buffer[..length])? + 1..length];
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        let process = Process {
            pid: Pid::from_raw(pid)?,
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            resident_memory: field(24)? * rustix::param::page_size() as u64,
            threads: field(20)? as usize,
            activity: Activity::of_state(fields[0]),
        };
        Some(Self { process, parent: field(4)? as i32, session: field(6)? as i32 })
    }
}

pub fn all_pids() -> Vec<i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn thread_folders(pid: i32) -> impl Iterator<Item = PathBuf> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.map(|thread| thread.path())
}

/// What the most active thread of a process is doing.
pub fn activity(pid: Pid) -> Activity {
    let mut most = Activity::Ended;
    for thread in Stat::of_threads(pid.as_raw_pid()) {
        most = most.max(thread.process.activity);
        if most == Activity::Runnable {
            break;
        }
    }
    most
}

/// How long a process's threads have waited for a core, leaving out any wait that still goes on.
pub fn core_wait(pid: Pid) -> Duration {
    let wait_of = |thread: PathBuf| {
        let figures = fs::read_to_string(thread.join("schedstat")).ok()?;
        figures.split(' ').nth(1)?.parse().ok().map(Duration::from_nanos)
    };
    thread_folders(pid.as_raw_pid()).filter_map(wait_of).sum()
}

pub fn thread_activity(thread: Pid) -> Activity {
    let thread = thread.as_raw_pid();
    let stat = Stat::read_file(thread, format!("/proc/{thread}/task/{thread}/stat").as_ref());
    stat.map_or(Activity::Ended, |stat| stat.process.activity)
}

/// Returns `None` if the process hides its descriptors.
pub fn holds_pipe(pid: Pid, inode: u64) -> Option<bool> {
    // The threads share their descriptors, but one that has ended shows none.
    let is_alive = |thread: &PathBuf| {
        let stat = Stat::read_file(pid.as_raw_pid(), &thread.join("stat"));
        stat.is_some_and(|stat| stat.process.activity != Activity::Ended)
    };
    let Some(thread) = thread_folders(pid.as_raw_pid()).find(is_alive) else { return Some(false) };
    let pipe = PathBuf::from(format!("pipe:[{inode}]"));
    for descriptor in fs::read_dir(thread.join("fd")).ok()? {
        if fs::read_link(descriptor.ok()?.path()).ok()? == pipe {
            return Some(true);
        }
    }
    Some(false)
}

pub fn parent_of(pid: Pid) -> Option<Pid> {
    Pid::from_raw(Stat::read(pid.as_raw_pid())?.parent)
}

/// Lists this process's children that have left its session.
pub fn children_in_other_sessions() -> Vec<Pid> {
    let own = rustix::process::getpid().as_raw_pid();
    let session = Stat::read(own).map(|stat| stat.session);
    let all = all_pids().into_iter().filter_map(Stat::read);
    let children = all.filter(|stat| stat.parent == own && Some(stat.session) != session);
    children.map(|stat| stat.process.pid).collect()
}

/// Reads a field of `/proc/loadavg`, which ends in `RUNNING/TASKS NEWEST_PID`.
fn loadavg_field(index_from_end: usize) -> Option<u64> {
    let load = fs::read_to_string("/proc/loadavg").ok()?;
    load.trim().rsplit([' ', '/']).nth(index_from_end)?.parse().ok()
}

pub fn newest_pid() -> Option<i32> {
    loadavg_field(0).map(|pid| pid as i32).filter(|&pid| pid > 0)
}

/// Counts the threads of all processes on the system.
pub fn task_count() -> Option<u64> {
    loadavg_field(1).filter(|&tasks| tasks > 0)
}

pub fn proportional_memory(pid: Pid) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let line = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(line.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
