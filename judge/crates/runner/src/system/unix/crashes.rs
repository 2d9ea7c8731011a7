//! The meaning of the signal that ended a program.

use std::fmt;

use crate::system::outcome::CrashCode;

pub const KILLED: CrashCode = libc::SIGKILL;

pub fn is_abort(signal: CrashCode) -> bool {
    signal == libc::SIGABRT
}

pub fn is_closed_pipe(signal: CrashCode) -> bool {
    signal == libc::SIGPIPE
}

pub fn shell_status(signal: CrashCode) -> u8 {
    128 + signal as u8
}

pub fn describe(signal: CrashCode, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let name = match signal {
        libc::SIGSEGV => "SIGSEGV (invalid memory access)",
        libc::SIGABRT => "SIGABRT (abort, or a failed assertion)",
        libc::SIGFPE => "SIGFPE (division by zero, or its overflow)",
        libc::SIGBUS => "SIGBUS (invalid memory access)",
        libc::SIGILL => "SIGILL (illegal instruction)",
        libc::SIGTRAP => "SIGTRAP (trap)",
        libc::SIGPIPE => "SIGPIPE (write to a closed pipe)",
        libc::SIGSYS => "SIGSYS (bad system call)",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGINT => "SIGINT",
        libc::SIGHUP => "SIGHUP",
        libc::SIGQUIT => "SIGQUIT",
        libc::SIGALRM => "SIGALRM",
        libc::SIGUSR1 => "SIGUSR1",
        libc::SIGUSR2 => "SIGUSR2",
        _ => return write!(f, "signal {signal}"),
    };
    f.write_str(name)
}
