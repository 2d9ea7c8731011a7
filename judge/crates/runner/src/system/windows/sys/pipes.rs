//! Makes pipes, and looks into them without waiting.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::Pipes::{
    CreatePipe, PIPE_NOWAIT, PeekNamedPipe, SetNamedPipeHandleState,
};

use super::errors::check;

/// Returns the reading end and the writing end. No child inherits either.
pub fn create_pipe(capacity: u32) -> io::Result<(File, File)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: on success both are new handles that nothing else owns.
    unsafe {
        check(CreatePipe(&raw mut reader, &raw mut writer, null(), capacity))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}

/// Fails with `BrokenPipe` once the pipe is empty and has no writer. This waits if another process
/// is reading from the same end.
pub fn unread_bytes(reader: &File) -> io::Result<u32> {
    let mut unread = 0;
    let handle = reader.as_raw_handle();
    // SAFETY: the handle is open, and the call writes only the one count.
    check(unsafe {
        PeekNamedPipe(handle, null_mut(), 0, null_mut(), &raw mut unread, null_mut())
    })?;
    Ok(unread)
}

/// From now on, a write to a full pipe writes nothing and succeeds.
pub fn stop_waiting(writer: &File) -> io::Result<()> {
    let mode = PIPE_NOWAIT;
    // SAFETY: the handle is open, and the call reads only the mode.
    check(unsafe {
        SetNamedPipeHandleState(writer.as_raw_handle(), &raw const mode, null(), null())
    })
}
