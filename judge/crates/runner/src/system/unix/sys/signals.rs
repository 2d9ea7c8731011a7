//! Blocks and unblocks signals.

use std::ffi::c_int;
use std::mem::MaybeUninit;

/// Blocks every signal. It also restores their default actions, since a child would inherit any
/// that are ignored.
pub fn block_signals() {
    set_signal_mask(libc::sigfillset);
    for signal in 1..32 {
        // SAFETY: the default action involves no handler of ours.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

pub fn unblock_signals() {
    set_signal_mask(libc::sigemptyset);
}

fn set_signal_mask(initialise: unsafe extern "C" fn(*mut libc::sigset_t) -> c_int) {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `initialise` is `sigemptyset` or `sigfillset`, so the set is valid when it is read.
    unsafe {
        initialise(set.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr(), std::ptr::null_mut());
    }
}
