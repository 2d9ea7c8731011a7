//! A built program with its limits and its sandbox, ready to be run any number of times.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;

use model::{Bytes, Limits};
use runner::{Bounds, Command, Sandbox};

use crate::toolchain::Program;

/// What programs count on having, however low the memory limit is.
const SMALLEST_STACK: Bytes = Bytes::mib(8);

pub struct Runnable {
    pub program: Program,
    pub limits: Limits,
    pub command: Command,
    pub sandbox: Option<Sandbox>,
}

impl Runnable {
    /// With `secrets`, it runs in a sandbox that hides them.
    pub fn solution(program: Program, limits: Limits, secrets: Option<&[PathBuf]>) -> Self {
        let sandbox = secrets.map(|secrets| program.sandbox(secrets));
        Self::new(program, limits, sandbox)
    }

    pub fn helper(program: Program, limits: Limits, sandboxed: bool) -> Self {
        Self::new(program, limits.for_helper(), sandboxed.then(Sandbox::reading_anything))
    }

    fn new(program: Program, limits: Limits, sandbox: Option<Sandbox>) -> Self {
        let bounds = Bounds {
            // Running on past the limit lets a near miss show its real time.
            cpu: Some(limits.time * 3 / 2),
            wall: Some(limits.time * 2 + Duration::from_secs(1)),
            memory: Some(limits.memory.0),
            stack: Some(limits.memory.max(SMALLEST_STACK).0),
            output: Some(limits.output.0),
            core: None,
        };
        let (arguments, environment) = (program.arguments(limits.memory), program.environment());
        Self { command: Command { arguments, environment, bounds }, program, limits, sandbox }
    }

    /// For a run at the user's own pace, on the user's own streams.
    #[must_use]
    pub fn untimed(mut self) -> Self {
        self.limits.time = Duration::MAX;
        self.command.bounds = Bounds { cpu: None, wall: None, output: None, ..self.command.bounds };
        self
    }

    /// Its command, with more arguments.
    pub(super) fn command_with(&self, arguments: &[String]) -> Cow<'_, Command> {
        let mut command = Cow::Borrowed(&self.command);
        for argument in arguments {
            command.to_mut().arguments.push(argument.into());
        }
        command
    }

    /// The CPU time at which it is killed.
    pub(super) fn cpu_bound(&self) -> Duration {
        self.command.bounds.cpu.unwrap_or(Duration::MAX)
    }
}
