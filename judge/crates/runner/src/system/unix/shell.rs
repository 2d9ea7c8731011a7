//! Writes the shell script that becomes a command.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use base::error::Result;

use crate::command::Command;

/// The shell takes a script's path with no flag before it.
pub const FLAG: Option<&str> = None;

/// A shell runs each script, since a file that was just written cannot always be run at once.
pub fn program(_scripts_folder: &Path) -> Result<PathBuf> {
    Ok("/bin/sh".into())
}

/// A script that is started with the environment of `starter`, and runs `command` with its own. The
/// file at `record` gets a line with the process's number, and then its standard error.
pub fn script(starter: &Command, command: &Command, record: &Path) -> Result<Vec<u8>> {
    let mut lines = vec![[b"exec 2>", &*quoted(record.as_ref())].concat(), b"echo $$ >&2".into()];
    if let Some(cpu) = command.bounds.cpu {
        lines.push(format!("ulimit -t {} 2>&-", cpu.as_secs() + 1).into());
    }
    if let Some(stack) = command.bounds.stack {
        lines.push(format!("ulimit -s {} 2>&-", stack >> 10).into());
    }
    for (name, _) in starter.environment.iter().filter(|(name, _)| is_identifier(name)) {
        lines.push([b"unset ", name.as_encoded_bytes()].concat());
    }
    let mut words = vec![b"exec".to_vec()];
    for (name, value) in &command.environment {
        let assignment = quoted(&[&**name, value].join(OsStr::new("=")));
        if is_identifier(name) {
            lines.push([b"export ", &*assignment].concat());
        } else {
            words.extend([b"/usr/bin/env".to_vec(), assignment]);
        }
    }
    words.extend(command.arguments.iter().map(|argument| quoted(argument)));
    lines.extend([words.join(&b' '), Vec::new()]);
    Ok(lines.join(&b'\n'))
}

/// Whether the shell can have a variable of this name.
fn is_identifier(name: &OsStr) -> bool {
    let bytes = name.as_encoded_bytes();
    bytes.first().is_some_and(|first| !first.is_ascii_digit())
        && bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn quoted(word: &OsStr) -> Vec<u8> {
    let pieces = Vec::from_iter(word.as_encoded_bytes().split(|&byte| byte == b'\''));
    [b"'", &*pieces.join(&br"'\''"[..]), b"'"].concat()
}
