//! Starts a program with `fork`, on any POSIX system.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::Pid;

use super::plan::{SpawnPlan, set_up_child};

/// This refuses a plan with a ruleset, which it could not enforce.
pub fn fork_and_exec(plan: &SpawnPlan<'_>) -> io::Result<Pid> {
    if plan.ruleset.is_some() {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let mut command = Command::new(as_os_str(&plan.arguments[0]));
    command.args(plan.arguments[1..].iter().map(as_os_str)).current_dir(as_os_str(&plan.folder));
    command.env_clear().envs(plan.environment.iter().filter_map(split_variable));
    let [stdin, stdout, stderr] = plan.streams.map(|stream| stream.try_clone_to_owned());
    command.stdin(stdin?).stdout(stdout?).stderr(stderr?);
    let bounds = plan.bounds;
    // SAFETY: `set_up_child` only makes system calls, and neither allocates nor locks.
    unsafe { command.pre_exec(move || set_up_child(bounds)) };
    command.spawn().map(|child| Pid::from_child(&child))
}

fn as_os_str(text: &CString) -> &OsStr {
    OsStr::from_bytes(text.as_bytes())
}

fn split_variable(variable: &CString) -> Option<(&OsStr, &OsStr)> {
    let bytes = variable.as_bytes();
    let equals = memchr::memchr(b'=', bytes)?;
    Some((OsStr::from_bytes(&bytes[..equals]), OsStr::from_bytes(&bytes[equals + 1..])))
}
