//! Keeps the runner's descriptors from reaching programs.

use std::os::fd::RawFd;

/// Sets close-on-exec on every descriptor but the standard streams, including any that the judge's
/// own parent left open.
pub fn close_inherited_on_exec() {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<RawFd>().ok());
    for descriptor in open.filter(|&descriptor| descriptor > libc::STDERR_FILENO) {
        // SAFETY: this sets a flag, and fails harmlessly on a descriptor that is not open.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}
