//! Opens the judge's standard streams, and the null device, as files.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, BorrowedHandle};

pub fn empty_input() -> io::Result<File> {
    File::open("NUL")
}

/// Opens the judge's own standard input as a file.
pub fn standard_input() -> io::Result<File> {
    duplicate_stdin()
}

pub fn duplicate_stdin() -> io::Result<File> {
    duplicate(io::stdin().as_handle())
}

pub fn duplicate_stdout() -> io::Result<File> {
    duplicate(io::stdout().as_handle())
}

pub fn duplicate_stderr() -> io::Result<File> {
    duplicate(io::stderr().as_handle())
}

fn duplicate(stream: BorrowedHandle<'_>) -> io::Result<File> {
    stream.try_clone_to_owned().map(File::from)
}
