//! The set-up of a new child that both ways of starting a program share.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::signals;
use crate::bounds::Bounds;
use crate::system::unix::protocol::Request;

/// The runner enforces the CPU bound itself. The kernel's limit is this much later, and only ends
/// a program that has outlived its runner.
const CPU_LIMIT_MARGIN_SECONDS: u64 = 3;

/// A plan holds all that a new child needs. It is made beforehand, since the child cannot allocate.
pub struct SpawnPlan<'a> {
    pub bounds: Bounds,
    #[cfg_attr(
        not(target_os = "linux"),
        expect(dead_code, reason = "only Linux has a fast start")
    )]
    pub prefers_fast_start: bool,
    /// There is always at least one argument.
    pub(super) arguments: Vec<CString>,
    /// Each variable has the form `NAME=value`.
    pub(super) environment: Vec<CString>,
    pub(super) folder: CString,
    /// The folder that the program gets in place of `/dev/shm`.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only Linux has a sandbox"))]
    pub(super) shared_memory: Option<CString>,
    pub(super) streams: [BorrowedFd<'a>; 3],
    pub(super) ruleset: Option<BorrowedFd<'a>>,
}

impl<'a> SpawnPlan<'a> {
    pub fn new(
        request: &Request,
        streams: [BorrowedFd<'a>; 3],
        ruleset: Option<BorrowedFd<'a>>,
    ) -> io::Result<Self> {
        let command = &request.command;
        if command.arguments.is_empty() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let arguments = command.arguments.iter().map(|argument| CString::new(argument.as_bytes()));
        let mut environment = Vec::with_capacity(command.environment.len() + 1);
        for (name, value) in &command.environment {
            environment.push(variable(name, value)?);
        }
        environment.push(variable("TMPDIR".as_ref(), &request.scratch)?);
        let shared_memory = request.has_shared_memory.then_some(request.scratch.as_bytes());
        Ok(Self {
            shared_memory: shared_memory.map(CString::new).transpose()?,
            bounds: command.bounds,
            prefers_fast_start: request.prefers_fast_start,
            arguments: arguments.collect::<Result<_, _>>()?,
            environment,
            folder: CString::new(request.folder.as_bytes())?,
            streams,
            ruleset,
        })
    }

    pub fn stdout(&self) -> BorrowedFd<'_> {
        self.streams[1]
    }
}

fn variable(name: &OsStr, value: &OsStr) -> io::Result<CString> {
    Ok(CString::new([name.as_bytes(), b"=", value.as_bytes()].concat())?)
}

/// Gives a new child its own process group and its resource limits, and unblocks its signals.
///
/// This runs between `fork` and `exec`, so it must neither allocate nor lock.
pub fn set_up_child(bounds: Bounds) -> io::Result<()> {
    rustix::process::setpgid(None, None)?;
    let limits = [
        (Resource::Stack, bounds.stack),
        (Resource::Fsize, bounds.output.map(|bound| bound + 1)),
        (Resource::Cpu, bounds.cpu.map(|cpu| cpu.as_secs() + CPU_LIMIT_MARGIN_SECONDS)),
        (Resource::Core, Some(0)),
    ];
    for (resource, wanted) in limits {
        let Some(wanted) = wanted else { continue };
        let maximum = getrlimit(resource).maximum;
        let current = Some(maximum.map_or(wanted, |maximum| maximum.min(wanted)));
        let result = setrlimit(resource, Rlimit { current, maximum });
        // macOS may refuse a size of stack that is within the limit. The usual size then serves.
        if !(cfg!(target_os = "macos") && resource == Resource::Stack) {
            result?;
        }
    }
    signals::unblock_signals();
    Ok(())
}
