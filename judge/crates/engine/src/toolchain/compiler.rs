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
const NOT_THE_SOURCES_FAULT: [&str; 3] =
    ["No space left on device", "Disk quota exceeded", "error: linker `"];

pub struct Compiler<'a> {
    pub cache: &'a Cache,
    compilers: Pool,
    /// A program's own build script is confined, since unlike a compiler it is not the user's choice.
    scripts: Pool,
    script_sandbox: Option<Sandbox>,
}

impl<'a> Compiler<'a> {
    pub fn new(cache: &'a Cache, jobs: usize, is_sandboxed: bool) -> Result<Self> {
        let confinement = if is_sandboxed { Confinement::Build } else { Confinement::Unconfined };
        let scripts = Pool::new(jobs, confinement)?;
        let script_sandbox = is_sandboxed.then(Sandbox::reading_anything);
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
            command: &recipe.bounded(arguments),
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
            command: &recipe.bounded(vec![script.into()]),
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
    let trouble = |cause: &str| Err(Error::at(recipe.path(), format!("cannot build it: {cause}")));
    let ending = match finished.ending {
        Ending::Exited(0) => return Ok(Compilation::Succeeded(())),
        Ending::Lost => return trouble("the judge's runner process was killed"),
        Ending::Cancelled => return trouble("the build was cancelled"),
        _ if is_machines_fault(&log) => return trouble(&log),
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

fn is_machines_fault(log: &str) -> bool {
    // A quoted line of the source has a bar after its number.
    let mut own_words = log.lines().filter(|line| !line.contains(" | "));
    own_words.any(|line| NOT_THE_SOURCES_FAULT.iter().any(|sign| line.contains(sign)))
}
