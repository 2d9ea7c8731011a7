//! Asks the kernel about other processes, and collects the results of those that have ended.

use std::ffi::c_int;
use std::io;
use std::mem::MaybeUninit;
use std::time::Duration;

use rustix::process::Pid;

use crate::system::outcome::ExitReason;

/// Apple's systems report `ru_maxrss` in bytes, and the others in kibibytes.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// A child that has ended. Its usage includes that of the descendants that it waited for.
pub struct Reaped {
    pub reason: ExitReason,
    pub cpu: Duration,
    pub memory: u64,
}

/// Waits for the child `pid` to end.
pub fn reap(pid: Pid) -> io::Result<Reaped> {
    wait4(pid.as_raw_pid(), 0)?.ok_or_else(|| io::ErrorKind::WouldBlock.into())
}

/// Reaps a child that has already ended, if any has. It fails if there are no children at all.
pub fn reap_any_finished() -> io::Result<Option<Reaped>> {
    wait4(-1, libc::WNOHANG)
}

fn wait4(pid: libc::pid_t, options: c_int) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zeroes are a valid value.
    let mut usage = unsafe { MaybeUninit::<libc::rusage>::zeroed().assume_init() };
    // SAFETY: both pointers are to live values of the right types.
    let reaped_pid = unsafe { libc::wait4(pid, &raw mut status, options, &raw mut usage) };
    if reaped_pid < 0 {
        return Err(io::Error::last_os_error());
    }
    if reaped_pid == 0 {
        return Ok(None);
    }
    let reason = if libc::WIFSIGNALED(status) {
        ExitReason::Crashed(libc::WTERMSIG(status))
    } else {
        ExitReason::Exited(libc::WEXITSTATUS(status))
    };
    let cpu = to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    Ok(Some(Reaped { reason, cpu, memory: usage.ru_maxrss as u64 * MAXRSS_UNIT }))
}

fn to_duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

/// Returns `None` if the process has gone, or if its session's leader is not visible from here.
/// The wrapper in `rustix` panics in the second case.
pub fn session_of(pid: Pid) -> Option<Pid> {
    // SAFETY: the call takes a number, and no memory.
    let session = unsafe { libc::getsid(pid.as_raw_pid()) };
    Pid::from_raw(session.max(0))
}

/// The CPU time of all the threads that a process has had. Returns `None` if it has gone.
#[cfg(target_os = "linux")]
pub fn cpu_clock(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = MaybeUninit::<libc::timespec>::zeroed();
    // SAFETY: both pointers are to live values of the right types, and `timespec` holds only
    // integers, so zeroes are a valid value.
    let time = unsafe {
        let is_read = libc::clock_getcpuclockid(pid.as_raw_pid(), &raw mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0;
        is_read.then(|| time.assume_init())?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// Returns false if the kernel refuses to compare the two processes.
#[cfg(target_os = "linux")]
pub fn have_same_address_space(first: Pid, second: Pid) -> bool {
    const KCMP_VM: c_int = 1;
    // SAFETY: the call takes numbers, and no memory.
    unsafe {
        libc::syscall(libc::SYS_kcmp, first.as_raw_pid(), second.as_raw_pid(), KCMP_VM, 0, 0) == 0
    }
}
