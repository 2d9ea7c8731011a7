//! A built program with its role, its limits and its sandbox, ready to be run any number of times.

use std::ffi::OsString;
use std::time::Duration;

use base::error::{Error, Result};
use model::{Bytes, Limits, Role, Rules};
use runner::{Bounds, Command, Sandbox};

use crate::toolchain::Program;

/// Programs count on having this much stack, however low the memory limit is.
const SMALLEST_STACK: Bytes = Bytes::mib(8);

pub struct Runnable {
    pub role: Role,
    pub program: Program,
    pub limits: Limits,
    pub(super) sandbox: Option<Sandbox>,
    /// This is private, so that no run can leave out the arguments of its case.
    bare_command: Command,
}

impl Runnable {
    pub fn new(role: Role, program: Program, limits: Limits, sandbox: Option<Sandbox>) -> Self {
        let bare_command = Command {
            arguments: program.arguments(limits.memory),
            environment: program.environment(),
            bounds: bounds_for(limits),
        };
        Self { role, program, limits, sandbox, bare_command }
    }

    /// The command line for a case with these `rules`. Every run gets its command here.
    ///
    /// The program's role calls for the `leading` arguments, such as a checker's files.
    pub(super) fn command(&self, rules: &Rules, leading: Vec<OsString>) -> Command {
        let mut command = self.bare_command.clone();
        command.arguments.extend(leading);
        let own = rules.arguments_for(self.role, self.program.source());
        command.arguments.extend(own.iter().map(OsString::from));
        command
    }

    /// Lifts the limits on time and output, for a run at the user's own pace.
    #[must_use]
    pub fn untimed(mut self) -> Self {
        self.limits.time = Duration::MAX;
        self.bare_command.bounds = Bounds { cpu: None, wall: None, output: None, ..self.bounds() };
        self
    }

    /// A script is read anew for each case, and two versions that each pass half the cases are not
    /// AC.
    pub(super) fn check_unedited(&self) -> Result<()> {
        if self.program.was_edited() {
            let error = Error::at(self.program.source(), "it changed while it was being judged");
            return Err(error.help("run it again"));
        }
        Ok(())
    }

    /// The points at which the program is killed, which lie beyond its limits.
    pub(super) fn bounds(&self) -> Bounds {
        self.bare_command.bounds
    }
}

fn bounds_for(limits: Limits) -> Bounds {
    Bounds {
        // Running on past the limit lets a near miss show its real time.
        cpu: Some(limits.time * 3 / 2),
        wall: Some(limits.time * 2 + Duration::from_secs(1)),
        memory: Some(limits.memory.0),
        stack: Some(limits.memory.max(SMALLEST_STACK).0),
        output: Some(limits.output.0),
        core: None,
    }
}

/// The helpers that were built for a problem, to be looked up by role.
pub struct BuiltHelpers(Vec<Runnable>);

impl BuiltHelpers {
    pub fn new(helpers: Vec<Runnable>) -> Self {
        Self(helpers)
    }

    pub fn get(&self, role: Role) -> Option<&Runnable> {
        self.all(role).next()
    }

    /// Only the role of validator can have more than one program.
    pub fn all(&self, role: Role) -> impl Iterator<Item = &Runnable> {
        self.0.iter().filter(move |helper| helper.role == role)
    }

    /// Gives the helpers in `role` no more than `time` for each run.
    pub fn limit_time(&mut self, role: Role, time: Duration) {
        for helper in self.0.iter_mut().filter(|helper| helper.role == role) {
            helper.limits.time = helper.limits.time.min(time);
            helper.bare_command.bounds = bounds_for(helper.limits);
        }
    }
}
