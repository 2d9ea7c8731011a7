//! Runs one step of a build under limits, and tells the source's faults from the machine's.

use std::ffi::OsString;
use std::path::Path;

use base::error::{Error, Result};
use base::escape;
use model::Seconds;
use runner::{
    Bound, Cancel, Confinement, Ending, Finished, Input, Launch, Output, Pool, Sandbox, Scratch,
};

use super::cache::Cache;
use super::compilation::Compilation;
use super::recipe::{COMPILER_MEMORY, Recipe};

/// A compiler that says one of these has found no fault in the source.
const SYSTEM_FAILURE_MESSAGES: [&str; 3] =
    ["No space left on device", "Disk quota exceeded", "error: linker `"];

/// How a program's own build script runs. Compilers are the user's choice, and are never confined.
#[derive(Clone, Copy)]
pub enum BuildScripts {
    Sandboxed,
    Unconfined,
}

pub struct Compiler<'a> {
    pub cache: &'a Cache,
    compilers: Pool,
    scripts: Pool,
    script_sandbox: Option<Sandbox>,
}

impl<'a> Compiler<'a> {
    pub fn new(cache: &'a Cache, jobs: usize, scripts: BuildScripts) -> Result<Self> {
        let (confinement, script_sandbox) = match scripts {
            BuildScripts::Sandboxed => (Confinement::Build, Some(Sandbox::reading_anything())),
            BuildScripts::Unconfined => (Confinement::Unconfined, None),
        };
        let scripts = Pool::new(jobs, confinement)?;
        Ok(Self {
            cache,
            compilers: Pool::new(jobs, Confinement::Unconfined)?,
            scripts,
            script_sandbox,
        })
    }

    /// Runs a compiler's command in `folder`, or else in an empty one.
    pub fn run(
        &self,
        recipe: &Recipe,
        arguments: Vec<OsString>,
        folder: Option<&Path>,
        cancel: Cancel<'_>,
    ) -> Result<Compilation<()>> {
        let launch = Launch {
            command: &recipe.build_step(arguments),
            scratch: &self.cache.scratch()?.new_scratch()?,
            folder,
            sandbox: None,
            input: Input::Empty,
            output: Output::Logged,
            cancel,
        };
        let finished = self.compilers.start(launch)?.finish()?;
        outcome(recipe, &finished, "the compiler")
    }

    /// Runs a build script in `folder`, which is the only place where it may write.
    pub fn run_script(
        &self,
        recipe: &Recipe,
        script: &Path,
        folder: &Scratch,
        cancel: Cancel<'_>,
    ) -> Result<Compilation<()>> {
        let launch = Launch {
            command: &recipe.build_step(vec![script.into()]),
            scratch: folder,
            folder: None,
            sandbox: self.script_sandbox.as_ref(),
            input: Input::Empty,
            output: Output::Logged,
            cancel,
        };
        let finished = self.scripts.start(launch)?.finish()?;
        outcome(recipe, &finished, "the build script")
    }
}

/// `step` names the program that ran, for the message.
fn outcome(recipe: &Recipe, finished: &Finished, step: &str) -> Result<Compilation<()>> {
    let log = escape::block(finished.log.trim_ascii_end());
    let cannot_build =
        |cause: &str| Err(Error::at(recipe.path(), format!("cannot build it: {cause}")));
    let ending = match finished.ending {
        Ending::Exited(0) => return Ok(Compilation::Succeeded(())),
        Ending::RunnerDied => return cannot_build("the judge's runner process was killed"),
        Ending::Cancelled => return cannot_build("the build was cancelled"),
        _ if is_system_failure(&log) => return cannot_build(&log),
        Ending::Exited(_) if !log.is_empty() => return Ok(Compilation::Failed(log)),
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Crashed(crash) => format!("was killed by {crash}"),
        Ending::Stopped(Bound::Memory) => format!("used more than {COMPILER_MEMORY}"),
        Ending::Stopped(Bound::Processes) => "started too many processes".to_owned(),
        Ending::Stopped(_) => format!(
            "did not finish within {}; `build_time` under [limits] sets that deadline",
            Seconds(recipe.deadline)
        ),
    };
    Ok(Compilation::Failed(format!("{log}\n{step} {ending}").trim_start().to_owned()))
}

fn is_system_failure(log: &str) -> bool {
    // A quoted line of the source has a bar after its number.
    let mut own_lines = log.lines().filter(|line| !line.contains(" | "));
    own_lines.any(|line| SYSTEM_FAILURE_MESSAGES.iter().any(|sign| line.contains(sign)))
}
