//! Builds the user's Rust libraries as crates of their own.
//!
//! That way, compiler messages and panics name the user's files, and an edit to a solution does not
//! build its libraries again.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use base::error::{Error, Result};
use base::paths;
use base::threads::lock;
use bundle::Crate;
use model::set_option;
use runner::Cancel;

use super::cache::CacheEntry;
use super::cargo::{self, BuiltCrates};
use super::compilation::Compilation;
use super::compiler::Compiler;
use super::lookups::Lookups;
use super::recipe::Recipe;
use super::{cache, depfile, placeholders};

/// The built libraries that a solution uses, which stay in the cache while this lives.
#[derive(Default)]
pub struct Libraries {
    built: BTreeMap<String, CacheEntry>,
    /// What Cargo built for the solution and its libraries, if they name any dependency.
    from_cargo: Option<BuiltCrates>,
}

impl Libraries {
    /// The arguments that tell the compiler where the libraries are.
    pub fn arguments(&self) -> Vec<OsString> {
        self.arguments_for(self.built.keys())
    }

    /// The files that the libraries were built from, or `None` if those have changed since.
    pub fn files_read(&self) -> Option<Vec<PathBuf>> {
        let is_current = |it: &CacheEntry| it.is_published() && it.inputs.are_unchanged();
        let entries = || self.built.values().chain(self.from_cargo.iter().map(|it| &it.entry));
        if !entries().all(is_current) {
            return None;
        }
        Some(entries().flat_map(|it| it.inputs.files()).collect())
    }

    fn arguments_for<'a>(&self, names: impl Iterator<Item = &'a String>) -> Vec<OsString> {
        let joined =
            |option: &str, path: PathBuf| OsString::from_iter([option.as_ref(), path.as_os_str()]);
        let arguments = names.flat_map(|name| {
            let folder = self.built[name].folder();
            [
                joined(&format!("--extern={name}="), folder.join(file_name(name))),
                joined("-Ldependency=", folder.to_owned()),
            ]
        });
        self.from_cargo.iter().flat_map(BuiltCrates::arguments).chain(arguments).collect()
    }
}

fn file_name(library: &str) -> String {
    format!("lib{library}.rlib")
}

/// The keys of the dependencies that a source and its libraries name.
pub fn dependencies_of(crates: &[Crate]) -> BTreeSet<String> {
    crates.iter().flat_map(|krate| krate.dependencies.iter().cloned()).collect()
}

/// The options that turn on `features`.
pub fn feature_options(features: &[String]) -> impl Iterator<Item = OsString> {
    features.iter().map(|feature| format!("--cfg=feature={feature:?}").into())
}

/// The crates that the source of `recipe` uses, or the compiler's errors in one of its libraries.
/// The dependencies in `unnamed` are built too, though only a macro's expansion names them.
pub fn build(
    compiler: &Compiler<'_>,
    recipe: &Recipe,
    unnamed: &BTreeSet<String>,
    precompile_lock: &Mutex<()>,
    cancel: Cancel<'_>,
) -> Result<Compilation<Libraries>> {
    let crates = bundle::crates(&recipe.source)?;
    let mut waiting: Vec<&Crate> = crates.iter().skip(1).collect();
    let mut libraries = Libraries::default();
    let dependencies = &dependencies_of(&crates) | unnamed;
    if !dependencies.is_empty() {
        let _lock = lock(precompile_lock);
        libraries.from_cargo = Some(cargo::build(recipe, &dependencies, compiler.cache, cancel)?);
    }
    while !waiting.is_empty() {
        let is_ready = |it: &&Crate| it.uses.iter().all(|name| libraries.built.contains_key(name));
        let ready = waiting.iter().position(is_ready).ok_or_else(|| cycle(&waiting))?;
        let next = waiting.remove(ready);
        let externs = libraries.arguments_for(needed_by(next, &crates).into_iter());
        match build_library(compiler, next, externs, recipe, precompile_lock, cancel)? {
            Compilation::Succeeded(library) => {
                _ = libraries.built.insert(next.name.clone(), library)
            }
            Compilation::Failed(failure) => {
                return Ok(Compilation::Failed(failure.map_output(paths::shorten_paths_in)));
            }
        }
    }
    Ok(Compilation::Succeeded(libraries))
}

fn build_library(
    compiler: &Compiler<'_>,
    library: &Crate,
    externs: Vec<OsString>,
    recipe: &Recipe,
    precompile_lock: &Mutex<()>,
    cancel: Cancel<'_>,
) -> Result<Compilation<CacheEntry>> {
    let settings = &recipe.language.libraries[&library.name];
    let command = |out: &Path| {
        let mut placeholders = recipe.placeholders(out);
        if let Some(edition) = settings.edition {
            set_option(&mut placeholders.flags, &format!("--edition={edition}"));
        }
        placeholders.binary = out.join(file_name(&library.name));
        placeholders.source_folder = paths::folder_of(&library.root).to_owned();
        placeholders.source.clone_from(&library.root);
        let mut command = recipe.command(&recipe.language.build, &placeholders);
        remove_crate_options(&mut command);
        command
            .extend(["--crate-type=rlib".into(), format!("--crate-name={}", library.name).into()]);
        command.extend(feature_options(&settings.features).chain(externs.iter().cloned()));
        // A `build` of the user's own may not ask for the list of files.
        if !placeholders::uses(&recipe.language.build, "{depfile}") {
            let list = OsString::from_iter([
                "--emit=link,dep-info=".as_ref(),
                placeholders.depfile().as_os_str(),
            ]);
            command.push(list);
        }
        (command, placeholders.depfile())
    };
    // The folders of the libraries that it uses are in the key, and are new at each build.
    let key = cache::key_of(&(command("".as_ref()).0, recipe.toolchain()));
    let _lock = lock(precompile_lock);
    if let Some(entry) = compiler.cache.find(&key) {
        return Ok(Compilation::Succeeded(entry));
    }
    let mut entry = compiler.cache.begin()?;
    let (command, depfile_path) = command(entry.folder());
    if let Compilation::Failed(errors) = compiler.run(recipe, command, None, cancel)? {
        return Ok(Compilation::Failed(errors));
    }
    let inputs = depfile::read(&depfile_path).and_then(|mut read| {
        // The manifest is an input too, since it may say where the root file is.
        let manifest = settings.path.join("Cargo.toml");
        if manifest.is_file() {
            read.push(manifest);
        }
        let lookups = Lookups::of_build(&[], &read, Vec::new());
        entry.record(read, lookups)
    });
    // A library that changed during its build is good for this run only.
    if let Some(inputs) = inputs {
        compiler.cache.publish(&key, &mut entry, inputs)?;
    }
    Ok(Compilation::Succeeded(entry))
}

/// The libraries that `library` uses, directly or not.
fn needed_by<'a>(library: &'a Crate, crates: &'a [Crate]) -> Vec<&'a String> {
    let mut needed: Vec<&String> = library.uses.iter().collect();
    let mut next = 0;
    while let Some(&name) = needed.get(next) {
        for used in crates.iter().filter(|it| it.name == *name).flat_map(|it| &it.uses) {
            if !needed.contains(&used) {
                needed.push(used);
            }
        }
        next += 1;
    }
    needed
}

/// Removes `--crate-name` and `--crate-type`, each with its value.
fn remove_crate_options(command: &mut Vec<OsString>) {
    let mut value_follows = false;
    command.retain(|argument| {
        let text = argument.to_string_lossy();
        let is_option = text.starts_with("--crate-name") || text.starts_with("--crate-type");
        let is_value = value_follows;
        value_follows = is_option && !text.contains('=');
        !is_option && !is_value
    });
}

fn cycle(libraries: &[&Crate]) -> Error {
    let names: Vec<String> = libraries.iter().map(|it| format!("`{}`", it.name)).collect();
    Error::new(format!("the libraries {} use each other in a cycle", names.join(", ")))
        .help("move what they share into a library of its own")
}
