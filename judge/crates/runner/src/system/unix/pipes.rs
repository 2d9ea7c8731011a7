//! Operations on pipes. Each end is a `File`, so that a program's stream can be either.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};

use rustix::fs::OFlags;

use super::current;

/// A pipe holds this many bytes until it is enlarged.
pub const CAPACITY: u64 = 64 << 10;

/// Returns the reading end and the writing end of a new pipe.
pub fn create() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Makes [`read`] or [`write`] on this end fail with `WouldBlock` instead of waiting. The other end
/// is not affected.
pub fn set_nonblocking(end: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_setfl(end, OFlags::NONBLOCK)?)
}

pub fn read(mut reader: &File, buffer: &mut [u8]) -> io::Result<usize> {
    reader.read(buffer)
}

pub fn write(mut writer: &File, bytes: &[u8]) -> io::Result<usize> {
    writer.write(bytes)
}

pub fn has_unread(reader: &File) -> bool {
    rustix::io::ioctl_fionread(reader).is_ok_and(|unread| unread > 0)
}

/// Lets a busy pipe hold more if the system can, so that its two ends wake each other less often.
pub fn enlarge(end: &File) {
    current::platform().enlarge_pipe(end.as_fd());
}
