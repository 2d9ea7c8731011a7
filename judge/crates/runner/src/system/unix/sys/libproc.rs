//! Asks macOS about processes, with the calls of `<libproc.h>`.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::LazyLock;
use std::time::Duration;

pub fn all_pids() -> Vec<c_int> {
    // SAFETY: with no buffer, the call only counts.
    let count = unsafe { libc::proc_listallpids(std::ptr::null_mut(), 0) };
    // More processes may start before the second call.
    let mut pids: Vec<c_int> = vec![0; count.max(0) as usize + 256];
    let size = size_of_val(&pids[..]) as c_int;
    // SAFETY: the call writes at most `size` bytes.
    let count = unsafe { libc::proc_listallpids(pids.as_mut_ptr().cast(), size) };
    pids.truncate(count.max(0) as usize);
    pids
}

/// A process's parent, group and state. Returns `None` if it has been reaped.
pub fn identity(pid: c_int) -> Option<libc::proc_bsdshortinfo> {
    const ZOMBIES_TOO: u64 = 1;
    // SAFETY: this is the flavour's structure, and it holds only integers.
    unsafe { information(pid, libc::PROC_PIDT_SHORTBSDINFO, ZOMBIES_TOO) }
}

/// A process's memory, time and threads. Returns `None` if it has ended, or is another user's.
pub fn usage(pid: c_int) -> Option<libc::proc_taskinfo> {
    // SAFETY: this is the flavour's structure, and it holds only integers.
    unsafe { information(pid, libc::PROC_PIDTASKINFO, 0) }
}

/// # Safety
///
/// Any bytes must be a valid `T`.
unsafe fn information<T>(pid: c_int, flavour: c_int, argument: u64) -> Option<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    let size = size_of::<T>() as c_int;
    // SAFETY: the call writes at most `size` bytes, and the caller vouches for them.
    unsafe {
        let written = libc::proc_pidinfo(pid, flavour, argument, value.as_mut_ptr().cast(), size);
        (written == size).then(|| value.assume_init())
    }
}

/// Converts the times of [`usage`], whose unit is a nanosecond only on Intel processors.
pub fn duration_of(ticks: u64) -> Duration {
    unsafe extern "C" {
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> c_int;
    }
    static NANOSECONDS_PER_TICK: LazyLock<[u32; 2]> = LazyLock::new(|| {
        let mut fraction = [1, 1];
        // SAFETY: the call writes a numerator and a denominator, of 32 bits each.
        unsafe { mach_timebase_info(&raw mut fraction) };
        fraction
    });
    let [numerator, denominator] = NANOSECONDS_PER_TICK.map(u64::from);
    Duration::from_nanos(ticks.saturating_mul(numerator) / denominator)
}
