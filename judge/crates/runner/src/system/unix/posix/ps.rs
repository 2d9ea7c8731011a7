//! Runs `ps` and parses its output.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::Pid;

use super::row::Row;
use crate::system::unix::platform::{Activity, Process};

/// The list is empty if `ps` cannot be run.
pub fn all_processes() -> Vec<Row> {
    let mut ps = Command::new("/bin/ps");
    ps.arg("-A").stdin(Stdio::null());
    for column in ["pid=", "ppid=", "pgid=", "rss=", "time=", "state="] {
        ps.args(["-o", column]);
    }
    let Ok(output) = ps.output() else { return Vec::new() };
    String::from_utf8_lossy(&output.stdout).lines().filter_map(parse_row).collect()
}

fn parse_row(line: &str) -> Option<Row> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [pid, parent, group, resident_kib, time, state] = fields[..] else { return None };
    let process = Process {
        pid: parse_pid(pid)?,
        cpu: parse_time(time)?,
        resident_memory: resident_kib.parse::<u64>().ok()? * 1024,
        threads: 1,
        activity: Activity::of_state(state),
    };
    Some(Row { process, parent: parse_pid(parent), group: parse_pid(group) })
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse::<u32>().ok()?.try_into().ok()?)
}

/// Parses `[[DD-]HH:]MM:SS[.ss]`.
fn parse_time(text: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for (part, unit) in text.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86_400.0]) {
        seconds += unit * part.parse::<f64>().ok()?;
    }
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_times_of_both_kinds_of_ps_are_read() {
        assert_eq!(parse_time("1:02.50"), Some(Duration::from_millis(62_500)));
        assert_eq!(parse_time("1-01:00:03"), Some(Duration::from_secs(90_003)));
    }
}
