//! Keeps the runner's descriptors from reaching programs.

use std::os::fd::RawFd;

/// Closes every descriptor but the standard streams. A runner calls this before it opens any.
///
/// The judge's own parent may have left some open. On macOS a runner can also inherit a pipe that
/// another thread has just made, and that pipe would then never end.
pub fn close_inherited() {
    for descriptor in open_descriptors() {
        // SAFETY: nothing in this process owns a descriptor yet.
        unsafe { libc::close(descriptor) };
    }
}

/// Sets close-on-exec on every descriptor but the standard streams.
pub fn close_inherited_on_exec() {
    for descriptor in open_descriptors() {
        // SAFETY: this sets a flag, and fails harmlessly on a descriptor that is not open.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

/// The list lacks the standard streams, and may name a descriptor that has since been closed.
fn open_descriptors() -> Vec<RawFd> {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<RawFd>().ok());
    open.filter(|&descriptor| descriptor > libc::STDERR_FILENO).collect()
}
