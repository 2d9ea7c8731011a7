//! Turns a source file into a program, by way of the cache.

mod cache;
mod header;
mod inputs;
mod libraries;
mod neighbours;
mod placeholders;
mod program;
mod recipe;
mod scripted;
mod stage;
mod tool;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use base::error::{Context, Error, Result};
pub use cache::{Cache, key_of, size_of_tree};
use model::{Bytes, Profile, Seconds, Source};
pub use program::Program;
use recipe::Recipe;
use runner::{Bound, Cancel, Ending, Finished, Input, Launch, Output, Pool};
pub use tool::{ask, missing_tool, on_path, version_of};

const COMPILER_MEMORY: Bytes = Bytes::mib(4096);

/// A compiler that says one of these has found no fault in the source.
const NOT_THE_SOURCES_FAULT: [&str; 3] =
    ["No space left on device", "Disk quota exceeded", "error: linker `"];

/// What to build, and how.
#[derive(Clone, Debug)]
pub struct BuildRequest {
    pub source: Source,
    pub profile: Profile,
    pub deadline: Duration,
}

/// A program, or the compiler's errors.
pub type Built = Result<Program, String>;

/// For a program whose `errors` are no verdict.
pub fn does_not_compile(source: &Source, errors: &str) -> Error {
    Error::at(&source.path, format!("it does not compile:\n{errors}"))
}

pub struct Builder<'a> {
    cache: &'a Cache,
    compilers: Pool,
    /// For a program's own build script, which unlike a compiler is not the user's choice.
    scripts: Pool,
    is_sandboxed: bool,
    /// Held while a header or a library is compiled, since other builds would want the same one.
    precompiling: Mutex<()>,
}

impl<'a> Builder<'a> {
    pub fn new(cache: &'a Cache, jobs: usize, is_sandboxed: bool) -> Result<Self> {
        let scripts = if is_sandboxed { Pool::for_builds(jobs) } else { Pool::unconfined(jobs) }?;
        Ok(Self {
            cache,
            compilers: Pool::unconfined(jobs)?,
            scripts,
            is_sandboxed,
            precompiling: Mutex::new(()),
        })
    }

    /// The program, if nothing that affects it has changed since it was last built.
    pub fn cached(&self, order: &BuildRequest) -> Result<Option<Program>> {
        let recipe = Recipe::new(order, self.cache)?;
        Ok(self.cache.find(&recipe.key()).map(|entry| Program::new(recipe, entry)))
    }

    pub fn build(&self, order: &BuildRequest, cancel: Cancel<'_>) -> Result<Built> {
        let recipe = Recipe::new(order, self.cache)?;
        if let Some(entry) = self.cache.find(&recipe.key()) {
            return Ok(Ok(Program::new(recipe, entry)));
        }
        let libraries = match self.libraries(&order.source, &recipe, cancel)? {
            Ok(libraries) => libraries,
            Err(errors) => return Ok(Err(errors)),
        };
        let header = self.precompiled_header(&recipe, cancel)?;
        let mut entry = self.cache.begin()?;
        recipe.stage.write(entry.folder())?;
        let mut values = recipe.values(entry.folder());
        values.include.splice(..0, header.iter().map(|header| header.folder().join("include")));
        let mut command = recipe.build_command(&values);
        command.extend(libraries.arguments());
        let built = match order.source.folder.as_ref().filter(|folder| folder.is_scripted) {
            Some(folder) => self.run_build_script(&recipe, folder, entry.folder(), cancel)?,
            None if command.is_empty() => Ok(()),
            None => self.compile(&recipe, command, None, cancel)?,
        };
        if let Err(errors) = built {
            return Ok(Err(recipe.stage.restore_paths(&errors, entry.folder())));
        }

        let read = recipe.files_read(&values.depfile()).filter(|_| recipe.is_current());
        let inputs = read.and_then(|mut read| {
            read.extend(header.iter().flat_map(|header| header.inputs.files()));
            read.extend(libraries.files_read()?);
            let searched = recipe.search_folders(&read);
            let probes = recipe.probes_for_headers(&read, &searched);
            Some(entry.record(read, searched)?.noting_all_headers(probes))
        });
        // A source that changed during its build gives a program that is good for this run only.
        if let Some(inputs) = inputs {
            self.cache.publish(&recipe.key(), &mut entry, inputs)?;
        }
        Ok(Ok(Program::new(recipe, entry)))
    }

    /// Runs the compiler of `order` in `folder`, with `arguments` in place of its own, and under the
    /// same limits. The inner error is what it said, if it failed.
    pub fn run_compiler(
        &self,
        order: &BuildRequest,
        arguments: Vec<OsString>,
        folder: &Path,
    ) -> Result<Result<(), String>> {
        let recipe = Recipe::new(order, self.cache)?;
        let mut command = recipe.command(&recipe.language.build, &recipe.values(folder));
        command.truncate(1);
        command.extend(arguments);
        self.compile(&recipe, command, Some(folder), &|| false)
    }

    fn compile(
        &self,
        recipe: &Recipe,
        arguments: Vec<OsString>,
        folder: Option<&Path>,
        cancel: Cancel<'_>,
    ) -> Result<Result<(), String>> {
        let command = recipe.bounded(arguments);
        let scratch = self.cache.scratch()?.new_scratch()?;
        let (input, output) = (Input::Empty, Output::Logged);
        let launch = Launch {
            command: &command,
            scratch: &scratch,
            folder,
            sandbox: None,
            input,
            output,
            cancel,
        };
        let finished = self.compilers.start(launch)?.finish()?;
        outcome(recipe, &finished, "the compiler")
    }
}

/// How a step of a build went. The inner error is the source's fault.
fn outcome(recipe: &Recipe, finished: &Finished, actor: &str) -> Result<Result<(), String>> {
    let log = base::text::escape::block(finished.log.trim_ascii_end());
    let trouble = |cause: &str| Err(Error::at(recipe.path(), format!("cannot build it: {cause}")));
    let ending = match finished.ending {
        Ending::Exited(0) => return Ok(Ok(())),
        Ending::Lost => return trouble("the judge's runner process was killed"),
        Ending::Cancelled => return trouble("the build was cancelled"),
        _ if is_machines_fault(&log) => return trouble(&log),
        Ending::Exited(_) if !log.is_empty() => return Ok(Err(log)),
        Ending::Exited(status) => format!("exited with status {status}"),
        Ending::Crashed(crash) => format!("was killed by {crash}"),
        Ending::Stopped(Bound::Memory) => format!("used more than {COMPILER_MEMORY}"),
        Ending::Stopped(Bound::Processes) => "started too many processes".to_owned(),
        Ending::Stopped(_) => format!(
            "did not finish within {}; `build_time` under [limits] sets that deadline",
            Seconds(recipe.deadline)
        ),
    };
    Ok(Err(format!("{log}\n{actor} {ending}").trim_start().to_owned()))
}

fn is_machines_fault(log: &str) -> bool {
    // A quoted line of the source has a bar after its number.
    let mut own_words = log.lines().filter(|line| !line.contains(" | "));
    own_words.any(|line| NOT_THE_SOURCES_FAULT.iter().any(|sign| line.contains(sign)))
}

/// Writes a file of the judge's own, along with its folders.
fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = base::paths::folder_of(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, contents)).doing_to("write", path)
}
