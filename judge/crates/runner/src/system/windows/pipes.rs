//! Operations on pipes. Each end is a `File`, so that a program's stream can be either.

use std::fs::File;
use std::io::{self, Read, Write};

use super::sys;

/// A pipe holds this many bytes. It is large, since the judge looks at a pipe only now and then.
pub const CAPACITY: u64 = 1 << 20;

/// A write that may not wait can be refused whole if it does not fit, so each is kept small.
const LARGEST_WRITE: usize = 4096;

/// Returns the reading end and the writing end of a new pipe.
pub fn create() -> io::Result<(File, File)> {
    sys::create_pipe(CAPACITY as u32)
}

/// [`read`] never waits in any case, and [`write`] sets the mode that it needs.
pub fn set_nonblocking(_end: &File) -> io::Result<()> {
    Ok(())
}

/// Fails with `WouldBlock` instead of waiting.
pub fn read(mut reader: &File, buffer: &mut [u8]) -> io::Result<usize> {
    match sys::unread_bytes(reader) {
        Ok(0) => Err(io::ErrorKind::WouldBlock.into()),
        Ok(_) => reader.read(buffer),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(0),
        Err(error) => Err(error),
    }
}

/// Fails with `WouldBlock` instead of waiting.
pub fn write(mut writer: &File, bytes: &[u8]) -> io::Result<usize> {
    sys::stop_waiting(writer)?;
    let mut written = 0;
    for chunk in bytes.chunks(LARGEST_WRITE) {
        let length = writer.write(chunk)?;
        written += length;
        if length < chunk.len() {
            break;
        }
    }
    if written == 0 && !bytes.is_empty() {
        Err(io::ErrorKind::WouldBlock.into())
    } else {
        Ok(written)
    }
}

pub fn has_unread(reader: &File) -> bool {
    sys::unread_bytes(reader).is_ok_and(|unread| unread > 0)
}

/// A pipe's size is fixed when it is made.
pub fn enlarge(_end: &File) {}
