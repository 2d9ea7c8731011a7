//! Takes a case's text from a file, a pipe or a paste, and gives it as a regular file.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::paths::{self, display_path};
use layouts::sources;
use model::Bytes;
use runner::ScratchRoot;

const STREAM_LIMIT: Bytes = Bytes::mib(256);

/// A terminal drops what a line has beyond this, and does not say so.
const TERMINAL_LINE_LIMIT: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

/// These keys end the input of a terminal.
const END_KEYS: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// The file itself, or a copy of what a pipe gives.
pub fn as_regular_file(path: &Path, scratch: &ScratchRoot) -> Result<PathBuf> {
    if path.is_file() {
        return Ok(paths::absolute(path));
    }
    if !path.exists() || path.is_dir() {
        let error = sources::not_found_error(&paths::absolute(path), "no such file");
        return Err(if path.is_dir() { error.help("--from takes a folder") } else { error });
    }
    store(&read_stream(File::open(path).doing_to("read", path)?, &display_path(path))?, scratch)
}

/// A file with what standard input gives, unless that is nothing.
pub fn paste(what: &str, scratch: &ScratchRoot) -> Result<Option<PathBuf>> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        report::print_notice(&format!("paste {what}, then press {END_KEYS} on a line of its own"));
    }
    let bytes = read_stream(io::stdin(), "standard input")?;
    if is_terminal && bytes.last().is_some_and(|&byte| byte != b'\n') {
        // The cursor is still at the end of the paste.
        _ = writeln!(io::stderr());
    }
    if is_terminal
        && bytes.split(|&byte| byte == b'\n').any(|line| line.len() >= TERMINAL_LINE_LIMIT)
    {
        let error =
            Error::new(format!("the terminal has cut a line at {TERMINAL_LINE_LIMIT} bytes"));
        return Err(error.help("give such a case as files, with --input and --answer"));
    }
    if bytes.is_empty() {
        return Ok(None);
    }
    store(&bytes, scratch).map(Some)
}

fn read_stream(stream: impl Read, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(STREAM_LIMIT.0 + 1).read_to_end(&mut bytes).doing(&format!("read {name}"))?;
    if bytes.len() as u64 > STREAM_LIMIT.0 {
        let error = Error::new(format!("{name} is over the limit of {STREAM_LIMIT}"));
        return Err(error.help("a regular file may be of any size"));
    }
    Ok(bytes)
}

fn store(bytes: &[u8], scratch: &ScratchRoot) -> Result<PathBuf> {
    let path = scratch.new_path();
    std::fs::write(&path, bytes).doing_to("write", &path).map(|()| path)
}
