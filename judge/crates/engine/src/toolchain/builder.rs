//! Builds one source: its libraries, and then the program itself.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

use base::error::{Context, Result};
use model::Profile;
use runner::Cancel;

use super::cache::{Cache, CacheEntry, Key};
use super::compilation::{BuildRequest, Compilation};
use super::compiler::{BuildScripts, Compiler};
use super::inputs::Inputs;
use super::libraries::{self, Libraries};
use super::lookups::Lookups;
use super::program::{Program, WARNINGS_FILE};
use super::recipe::Recipe;
use super::source_files::write_new;
use super::{cargo, dependencies, header, scripted, spare_headers};

pub struct Builder<'a> {
    cache: &'a Cache,
    compiler: Compiler<'a>,
    /// This is held while a library is compiled, since other builds want the same one.
    precompile_lock: Mutex<()>,
}

impl<'a> Builder<'a> {
    pub fn new(cache: &'a Cache, jobs: usize, scripts: BuildScripts) -> Result<Self> {
        let compiler = Compiler::new(cache, jobs, scripts)?;
        Ok(Self { cache, compiler, precompile_lock: Mutex::new(()) })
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
        self.with_libraries(&recipe, cancel, |libraries| {
            self.compile(recipe.clone(), libraries, cancel)
        })
    }

    /// Builds the libraries of `recipe`, and calls `compile` with them.
    fn with_libraries<T>(
        &self,
        recipe: &Recipe,
        cancel: Cancel<'_>,
        compile: impl Fn(&Libraries) -> Result<Compilation<T>>,
    ) -> Result<Compilation<T>> {
        // A macro may expand to a dependency that the source never names. rustc then misses it.
        let mut unnamed = BTreeSet::new();
        loop {
            let lock = &self.precompile_lock;
            let compilation =
                match libraries::build(&self.compiler, recipe, &unnamed, lock, cancel)? {
                    Compilation::Succeeded(libraries) => compile(&libraries)?,
                    Compilation::Failed(errors) => Compilation::Failed(errors),
                };
            let Compilation::Failed(failure) = compilation else { return Ok(compilation) };
            let missing = cargo::crates_missing_in(&failure.output).into_iter();
            let known = unnamed.len();
            unnamed.extend(missing.filter_map(|name| recipe.language.crates.key_of(name)).cloned());
            if unnamed.len() == known {
                let explain = |errors: &str| cargo::explain_missing(&recipe.language, errors);
                return Ok(Compilation::Failed(failure.map_output(explain)));
            }
        }
    }

    /// Calls `check` with the arguments that tell a compiler where the crates of `request` are.
    /// Returns `None` if a library does not compile.
    pub fn with_crate_arguments<T>(
        &self,
        request: &BuildRequest,
        check: impl Fn(Vec<OsString>) -> Result<T>,
    ) -> Result<Option<T>> {
        let recipe = Recipe::new(request, self.cache)?;
        let checked = self.with_libraries(&recipe, &|| false, |libraries| {
            check(libraries.arguments()).map(Compilation::Succeeded)
        })?;
        Ok(match checked {
            Compilation::Succeeded(checked) => Some(checked),
            Compilation::Failed(_) => None,
        })
    }

    /// The dependencies that Cargo must build before `request` can be compiled.
    pub fn unbuilt_crates(&self, request: &BuildRequest) -> Result<BTreeSet<String>> {
        if request.source.language.crates.dependencies.is_empty() {
            return Ok(BTreeSet::new());
        }
        let keys = libraries::dependencies_of(&bundle::crates(&request.source)?);
        let is_cached = cargo::is_cached(&Recipe::new(request, self.cache)?, &keys, self.cache);
        Ok(if is_cached { BTreeSet::new() } else { keys })
    }

    fn compile(
        &self,
        recipe: Recipe,
        libraries: &Libraries,
        cancel: Cancel<'_>,
    ) -> Result<Compilation<Program>> {
        let header = recipe.header().and_then(|(_, key)| self.cache.find(&key));

        let mut entry = self.cache.begin()?;
        recipe.main_file.write(entry.folder())?;
        let mut placeholders = recipe.placeholders(entry.folder());
        if let Some(header) = &header {
            placeholders.include.insert(0, header.folder().join("include"));
        }
        let mut command = recipe.build_command(&placeholders);
        command.extend(libraries.arguments());
        command.extend(libraries::feature_options(&recipe.language.crates.features));
        let compilation = match &recipe.source.folder {
            Some(folder) if folder.is_scripted => {
                scripted::build(&self.compiler, &recipe, folder, entry.folder(), cancel)?
                    .map(|()| String::new())
            }
            _ if command.is_empty() => Compilation::Succeeded(String::new()),
            _ => spare_headers::during(&recipe.language.build, &placeholders, || {
                self.compiler.run(&recipe, command, None, cancel)
            })?,
        };
        match compilation {
            Compilation::Failed(failure) => {
                let restore = |output: &str| recipe.restore_paths(output, entry.folder());
                return Ok(Compilation::Failed(failure.map_output(restore)));
            }
            Compilation::Succeeded(log) if recipe.profile == Profile::Debug && !log.is_empty() => {
                write_new(&entry.folder().join(WARNINGS_FILE), log.as_bytes())?;
            }
            Compilation::Succeeded(_) => {}
        }

        let binary = &placeholders.binary;
        if binary.is_file() {
            runner::files::enlarge_stack(binary).doing_to("set the stack of", binary)?;
        }

        // A source that changed during its build gives a program that is good for this run only.
        if let Some(inputs) = inputs_of(&recipe, &entry, header.as_ref(), libraries) {
            self.cache.publish(&recipe.key(), &mut entry, inputs)?;
        }
        Ok(Compilation::Succeeded(Program::new(recipe, entry)))
    }

    /// The key of the precompiled header that `request` could use, if the cache lacks it.
    pub fn missing_header(&self, request: &BuildRequest) -> Option<Key> {
        request.source.language.precompile.as_ref()?;
        let (_, key) = Recipe::new(request, self.cache).ok()?.header()?;
        self.cache.find(&key).is_none().then_some(key)
    }

    /// Precompiles the header that `request` opens with. A failure only leaves builds slower.
    pub fn precompile_header(&self, request: &BuildRequest, cancel: Cancel<'_>) {
        if let Ok(recipe) = Recipe::new(request, self.cache) {
            _ = header::precompile(&self.compiler, &recipe, cancel);
        }
    }

    /// Runs the compiler of `request` in `folder`, with `arguments` in place of its own, and under
    /// the same limits. It is also told where the libraries of `request` are.
    pub fn run_compiler(
        &self,
        request: &BuildRequest,
        arguments: Vec<OsString>,
        folder: &Path,
    ) -> Result<Compilation<()>> {
        let recipe = Recipe::new(request, self.cache)?;
        let mut command = recipe.command(&recipe.language.build, &recipe.placeholders(folder));
        command.truncate(1);
        command.extend(arguments);
        self.with_libraries(&recipe, &|| false, |libraries| {
            let command = [command.clone(), libraries.arguments()].concat();
            Ok(self.compiler.run(&recipe, command, Some(folder), &|| false)?.map(drop))
        })
    }
}

/// Records all that the build in `entry` read. Returns `None` if that is unknown, or has changed.
fn inputs_of(
    recipe: &Recipe,
    entry: &CacheEntry,
    header: Option<&CacheEntry>,
    libraries: &Libraries,
) -> Option<Inputs> {
    if !recipe.is_current() {
        return None;
    }
    let placeholders = recipe.placeholders(entry.folder());
    let mut read = dependencies::files_read(recipe, &placeholders.depfile())?;
    let spare_headers = placeholders.spare_headers();
    read.retain(|file| !file.starts_with(&spare_headers));
    read.extend(header.iter().flat_map(|header| header.inputs.files()));
    read.extend(libraries.files_read()?);
    let searched = dependencies::search_folders(recipe, &read);
    let lookups = Lookups::of_build(&recipe.main_file.text, &read, searched);
    entry.record(read, lookups)
}
