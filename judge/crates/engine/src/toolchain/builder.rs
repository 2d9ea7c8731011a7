//! Builds one source: its libraries, its precompiled header, and then the program itself.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

use base::error::Result;
use runner::Cancel;

use super::cache::{Cache, Entry};
use super::compilation::{BuildRequest, Compilation};
use super::compiler::Compiler;
use super::inputs::Inputs;
use super::libraries::{self, Libraries};
use super::program::Program;
use super::recipe::Recipe;
use super::{header, scripted};

pub struct Builder<'a> {
    cache: &'a Cache,
    compiler: Compiler<'a>,
    /// This is held while a header or a library is compiled, since other builds want the same one.
    precompiling: Mutex<()>,
}

impl<'a> Builder<'a> {
    pub fn new(cache: &'a Cache, jobs: usize, is_sandboxed: bool) -> Result<Self> {
        let compiler = Compiler::new(cache, jobs, is_sandboxed)?;
        Ok(Self { cache, compiler, precompiling: Mutex::new(()) })
    }

    /// The program, if nothing that affects it has changed since it was last built.
    pub fn cached(&self, request: &BuildRequest) -> Result<Option<Program>> {
        let recipe = Recipe::new(request, self.cache)?;
        Ok(self.cache.find(&recipe.key()).map(|entry| Program::new(recipe, entry)))
    }

    pub fn build(
        &self,
        request: &BuildRequest,
        cancel: Cancel<'_>,
    ) -> Result<Compilation<Program>> {
        let recipe = Recipe::new(request, self.cache)?;
        if let Some(entry) = self.cache.find(&recipe.key()) {
            return Ok(Compilation::Succeeded(Program::new(recipe, entry)));
        }
        let libraries = match libraries::build(&self.compiler, &recipe, &self.precompiling, cancel)?
        {
            Compilation::Succeeded(libraries) => libraries,
            Compilation::Failed(errors) => return Ok(Compilation::Failed(errors)),
        };
        let header = header::precompile(&self.compiler, &recipe, &self.precompiling, cancel)?;

        let mut entry = self.cache.begin()?;
        recipe.stage.write(entry.folder())?;
        let mut values = recipe.values(entry.folder());
        if let Some(header) = &header {
            values.include.insert(0, header.folder().join("include"));
        }
        let mut command = recipe.build_command(&values);
        command.extend(libraries.arguments());
        let compilation = match &request.source.folder {
            Some(folder) if folder.is_scripted => {
                scripted::build(&self.compiler, &recipe, folder, entry.folder(), cancel)?
            }
            _ if command.is_empty() => Compilation::Succeeded(()),
            _ => self.compiler.run(&recipe, command, None, cancel)?,
        };
        if let Compilation::Failed(errors) = compilation {
            return Ok(Compilation::Failed(recipe.stage.restore_paths(&errors, entry.folder())));
        }

        // A source that changed during its build gives a program that is good for this run only.
        if let Some(inputs) = inputs_of(&recipe, &entry, header.as_ref(), &libraries) {
            self.cache.publish(&recipe.key(), &mut entry, inputs)?;
        }
        Ok(Compilation::Succeeded(Program::new(recipe, entry)))
    }

    /// Runs the compiler of `request` in `folder`, with `arguments` in place of its own, and under
    /// the same limits.
    pub fn run_compiler(
        &self,
        request: &BuildRequest,
        arguments: Vec<OsString>,
        folder: &Path,
    ) -> Result<Compilation<()>> {
        let recipe = Recipe::new(request, self.cache)?;
        let mut command = recipe.command(&recipe.language.build, &recipe.values(folder));
        command.truncate(1);
        command.extend(arguments);
        self.compiler.run(&recipe, command, Some(folder), &|| false)
    }
}

/// All that the build in `entry` read. It is `None` if that is unknown, or has changed since.
fn inputs_of(
    recipe: &Recipe,
    entry: &Entry,
    header: Option<&Entry>,
    libraries: &Libraries,
) -> Option<Inputs> {
    if !recipe.is_current() {
        return None;
    }
    let mut read = recipe.files_read(&recipe.values(entry.folder()).depfile())?;
    read.extend(header.iter().flat_map(|header| header.inputs.files()));
    read.extend(libraries.files_read()?);
    let searched = recipe.search_folders(&read);
    let probes = recipe.probes_for_headers(&read, &searched);
    Some(entry.record(read, searched)?.noting_all_headers(probes))
}
