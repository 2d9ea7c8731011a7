//! Stands in for a shell. A script is a stored command, and a copy of the judge runs it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use base::error::{Context, Result};
use base::paths::folder_of;
use base::threads::lock;

use super::sys::{JobObject, Process, Start};
use super::{environment, stdio};
use crate::bounds::MAX_PROCESSES;
use crate::command::Command;

/// With this flag and a script's path, the judge acts as the shell.
pub const FLAG: Option<&str> = Some("--internal-runner");

/// The record's first line has room for any process's number.
const ID_WIDTH: usize = 10;

/// Copies the judge beside the scripts, since its own path may have spaces.
pub fn program(scripts_folder: &Path) -> Result<PathBuf> {
    static COPYING: Mutex<()> = Mutex::new(());
    let _alone = lock(&COPYING);
    let copy = scripts_folder.join("shell.exe");
    if !copy.exists() {
        let judge = std::env::current_exe().doing("find the judge's own program")?;
        fs::copy(judge, &copy).doing_to("write", &copy)?;
    }
    Ok(copy)
}

/// A script that runs `command` with its own environment. The file at `record` gets a line with the
/// process's number, and then its standard error.
pub fn script(_starter: &Command, command: &Command, record: &Path) -> Result<Vec<u8>> {
    let script = postcard::to_stdvec(&(command, record.as_os_str()));
    script.map_err(io::Error::other).doing("store a command")
}

/// Runs a script if the process was started as the shell, and then exits with its program's status.
/// `main` must call this first, with all of its arguments.
pub fn serve_if_runner(arguments: &[OsString]) -> Option<ExitCode> {
    let [_, flag, script] = arguments else { return None };
    if flag.to_str() != FLAG {
        return None;
    }
    match run(script.as_ref()) {
        // An `ExitCode` is too narrow for the status of a crash.
        Ok(status) => std::process::exit(status as i32),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn run(script: &Path) -> io::Result<u32> {
    let (command, record): (Command, OsString) =
        postcard::from_bytes(&fs::read(script)?).map_err(io::Error::other)?;
    let mut log = File::create(&record)?;
    writeln!(log, "{:ID_WIDTH$}", "")?;
    // The starter knows only this process, so the program must end when this one is killed.
    let job = JobObject::new(2 * MAX_PROCESSES as u32)?;
    let process = Process::start(&Start {
        arguments: &command.arguments,
        environment: &environment::complete(&command.environment, folder_of(record.as_ref())),
        folder: &std::env::current_dir()?,
        streams: [&stdio::duplicate_stdin()?, &stdio::duplicate_stdout()?, &log],
        job: &job,
    })
    .inspect_err(|error| _ = writeln!(&log, "cannot start the program: {error}"))?;
    write!(File::options().write(true).open(&record)?, "{}", process.id)?;
    loop {
        if let Some(status) = process.wait(Duration::from_secs(60))? {
            return Ok(status);
        }
    }
}
