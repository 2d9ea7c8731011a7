//! A request to run a command once: in which folder, in which sandbox, and with which streams.

use std::fs::File;
use std::path::Path;

use crate::command::Command;
use crate::sandbox::Sandbox;
use crate::scratch::Scratch;

/// A run calls this function regularly, and kills the program once it returns true.
pub type Cancel<'a> = &'a dyn Fn() -> bool;

/// Borrows for `'a` last while the program runs. Borrows for `'start` end once it is queued.
pub struct Launch<'a, 'start> {
    pub command: &'a Command,
    /// This is the program's temporary folder. A sandboxed program can write nowhere else.
    pub scratch: &'start Scratch,
    /// The working folder defaults to the scratch folder.
    pub folder: Option<&'start Path>,
    pub sandbox: Option<&'start Sandbox>,
    pub input: Input,
    pub output: Output,
    pub cancel: Cancel<'a>,
}

pub enum Input {
    Empty,
    File(File),
    /// The program reads the file's bytes, and then blocks instead of seeing an end of file.
    FileWithoutEof(File),
    /// The program reads the judge's own standard input.
    Inherited,
}

pub enum Output {
    /// The caller reads standard output from `Running`. Standard error is logged.
    Piped,
    /// Standard output goes to this file or pipe. Standard error is logged.
    File(File),
    /// Standard output and standard error are both logged.
    Logged,
    /// The program writes to the judge's own standard output and standard error.
    Inherited,
}
