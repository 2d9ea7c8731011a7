//! Refuses to turn a command into a script, since no script can become a program here.

use std::ffi::OsString;
use std::path::Path;

use base::error::{Error, Result};

use crate::command::Command;

pub fn command_line(script: &Path) -> OsString {
    script.into()
}

pub fn script(_starter: &Command, _command: &Command, _record: &Path) -> Result<Vec<u8>> {
    Err(Error::new("on Windows, a referee cannot start its players under the judge's limits")
        .help("run this problem in WSL: `wsl --install`"))
}
