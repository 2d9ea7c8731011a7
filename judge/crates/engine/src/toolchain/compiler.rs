//! Runs one step of a build under limits, and tells the source's faults from the machine's.

use std::ffi::OsString;
use std::path::Path;

use base::error::{Error, Result};
use base::escape;
use model::{CompileFailure, Seconds};
use runner::{
    Bound, Cancel, Confinement, Crash, Ending, Finished, Input, Launch, Output, Pool, Sandbox,
    Scratch,
};

use super::cache::Cache;
use super::compilation::Compilation;
use super::recipe::{COMPILER_MEMORY, Recipe};

/// A compiler that says one of these has found no fault in the source.
const SYSTEM_FAILURE_MESSAGES: [&str; 3] =
    ["No space left on device", "Disk quota exceeded", "error: linker `"];

/// A compiler's driver says one of these when a program that it started was killed.
const KILLED_MESSAGES: [&str; 4] = [
    " signal terminated program ",
    "ld terminated with signal",
    "unable to execute command: Killed",
    "` failed: signal: ",
];

/// A compiler says one of these when the system refuses it more memory.
const OUT_OF_MEMORY_MESSAGES: [&str; 5] = [
    "virtual memory exhausted",
    ": out of memory allocating ",
    "LLVM ERROR: out of memory",
    "java.lang.OutOfMemoryError: ",
    "The system is out of resources",
];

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

    /// Runs a compiler's command in `folder`, or else in an empty one. A success holds what the
    /// compiler printed.
    pub fn run(
        &self,
        recipe: &Recipe,
        arguments: Vec<OsString>,
        folder: Option<&Path>,
        cancel: Cancel<'_>,
    ) -> Result<Compilation<String>> {
        let scratch = self.cache.scratch()?.new_scratch()?;
        let launch = Launch {
            command: &recipe.build_step(arguments),
            scratch: &scratch,
            folder,
            sandbox: None,
            input: Input::Empty,
            output: Output::Logged,
            cancel,
        };
        let mut finished = self.compilers.start(launch)?.finish()?;
        if folder.is_none() {
            finished.log = with_absolute_paths(&finished.log, scratch.path());
        }
        outcome(recipe, &finished, "the compiler")
    }

    /// Runs a build script in `folder`, which is the only place where it may write.
    pub fn run_script(
        &self,
        recipe: &Recipe,
        script: &Path,
        folder: &Scratch,
        cancel: Cancel<'_>,
    ) -> Result<Compilation<String>> {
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

/// Go opens each error with a path from the `folder` where it ran, which the user never sees.
fn with_absolute_paths(log: &[u8], folder: &Path) -> Vec<u8> {
    let mut rewritten = Vec::new();
    for line in log.split_inclusive(|&byte| byte == b'\n') {
        let steps_up = line.chunks(3).take_while(|step| step == b"../").count();
        if steps_up > 0 {
            let above = folder.ancestors().nth(steps_up).unwrap_or(folder).join("");
            rewritten.extend(above.as_os_str().as_encoded_bytes());
        }
        rewritten.extend(&line[3 * steps_up..]);
    }
    rewritten
}

/// `step` names the program that ran, for the message.
fn outcome(recipe: &Recipe, finished: &Finished, step: &str) -> Result<Compilation<String>> {
    const FREE_MEMORY: &str = "if the machine ran out of memory, free some, or lower --jobs";
    let log = escape::block(finished.log.trim_ascii_end());
    let cannot_build =
        |cause: &str| Err(Error::at(recipe.path(), format!("cannot build it: {cause}")));
    let ending = match finished.ending {
        Ending::Exited(0) => return Ok(Compilation::Succeeded(log)),
        Ending::RunnerDied => return cannot_build("the judge's runner process was killed"),
        Ending::Cancelled => return cannot_build("the build was cancelled"),
        _ if says_any(&log, &SYSTEM_FAILURE_MESSAGES) => return cannot_build(&log),
        Ending::Exited(_) if says_any(&log, &KILLED_MESSAGES) => {
            format!("was killed; {FREE_MEMORY}")
        }
        Ending::Exited(_) | Ending::Crashed(_) if says_any(&log, &OUT_OF_MEMORY_MESSAGES) => {
            "ran out of memory; free some, or lower --jobs".to_owned()
        }
        Ending::Exited(status) => {
            let errors =
                if log.is_empty() { format!("{step} exited with status {status}") } else { log };
            return Ok(Compilation::Failed(CompileFailure::rejected(errors)));
        }
        Ending::Crashed(Crash::KILLED) => format!("was killed; {FREE_MEMORY}"),
        Ending::Crashed(crash) => format!("was killed by {crash}"),
        Ending::Stopped(Bound::Memory) => format!(
            "used more than {COMPILER_MEMORY}; look for a huge initialised array, or for endless \
             templates or includes"
        ),
        Ending::Stopped(Bound::Processes) => "started too many processes".to_owned(),
        Ending::Stopped(_) => format!(
            "did not finish within {}; `build_time` under [limits] in judge.toml raises that deadline",
            Seconds(recipe.deadline)
        ),
    };
    let output = format!("{log}\n{step} {ending}").trim_start().to_owned();
    Ok(Compilation::Failed(CompileFailure { output, was_cut_short: true }))
}

fn says_any(log: &str, messages: &[&str]) -> bool {
    // A quoted line of the source has a bar after its number.
    let mut own_lines = log.lines().filter(|line| !line.contains(" | "));
    own_lines.any(|line| messages.iter().any(|message| line.contains(message)))
}
