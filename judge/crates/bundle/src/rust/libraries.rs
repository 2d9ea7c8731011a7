//! Finds the user's libraries on disk, and which of them a solution uses.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use model::{Language, Library, Source, ThirdParty};

use super::configure::Configuration;
use super::flatten::{OnError, flatten};
use super::outline::Outline;
use super::resolve::library_references;
use crate::files::Files;
use crate::syntax::language::Syntax;
use crate::syntax::rust::{LexError, Tokens};

/// A crate, flattened into one text.
pub struct Crate {
    /// The library's name. This is empty for the solution.
    pub name: String,
    pub root: PathBuf,
    pub text: String,
    /// How many files were first read for this crate.
    pub files: usize,
    /// The libraries that this crate refers to directly.
    pub uses: BTreeSet<String>,
    /// The keys of the dependencies that it refers to directly, which Cargo builds.
    pub dependencies: BTreeSet<String>,
}

/// Loads the solution, and then each library that it uses, directly or through another.
pub fn load(source: &Source, files: &mut Files, on_error: OnError) -> Result<Vec<Crate>> {
    let mut read = |name: &str, root: PathBuf, configuration: Configuration<'_>| -> Result<Crate> {
        let files_before = files.count();
        let mut text = match flatten(&root, configuration, files, on_error) {
            Err(_) if on_error == OnError::Ignore => String::new(),
            result => result?,
        };
        if let Some(ThirdParty { notice, .. }) = configuration.third_party {
            // A constant stays when comments are removed.
            let notice = notice.replace('\\', "\\\\").replace('"', "\\\"");
            text += &format!("\nconst _: &str = \"\n{notice}\n\";\n");
        }
        Ok(Crate {
            name: name.to_owned(),
            root,
            text,
            files: files.count() - files_before,
            uses: BTreeSet::new(),
            dependencies: BTreeSet::new(),
        })
    };
    let language = &*source.language;
    let configured = &language.libraries;
    let own = Configuration { features: &language.crates.features, third_party: None };
    let mut crates = vec![read("", source.path.clone(), own)?];
    if !may_use_crates(language) {
        return Ok(crates);
    }
    loop {
        let named = match outline(&crates) {
            Err(_) if on_error == OnError::Ignore => vec![BTreeSet::new(); crates.len()],
            outline => crates_named(&outline?, language),
        };
        let is_library = |name: &String| configured.contains_key(name);
        let mut missing: BTreeSet<&String> = named.iter().flatten().collect();
        missing.retain(|&name| is_library(name) && crates.iter().all(|krate| krate.name != *name));
        if missing.is_empty() {
            for (krate, named) in crates.iter_mut().zip(named) {
                let (libraries, others): (BTreeSet<_>, _) = named.into_iter().partition(is_library);
                let keys = others.iter().filter_map(|name| language.crates.key_of(name));
                krate.dependencies = keys.cloned().collect();
                krate.uses = libraries;
            }
            return Ok(crates);
        }
        for name in missing {
            let Library { path, features, third_party, .. } = &configured[name];
            let configuration = Configuration { features, third_party: third_party.as_ref() };
            crates.push(read(name, root_of(name, path)?, configuration)?);
        }
    }
}

pub fn outline(crates: &[Crate]) -> Result<Outline<'_>> {
    let mut outline = Outline::default();
    for krate in crates {
        let tokens =
            Tokens::of(&krate.text).map_err(|_| Error::at(&krate.root, LexError::REASON))?;
        outline.add(&krate.name, tokens);
    }
    Ok(outline)
}

pub fn may_use_crates(language: &Language) -> bool {
    !language.libraries.is_empty() || !language.crates.dependencies.is_empty()
}

/// For each crate, the other libraries and the dependencies that it names.
fn crates_named(outline: &Outline<'_>, language: &Language) -> Vec<BTreeSet<String>> {
    let known = RefCell::new(HashMap::<String, bool>::new());
    let is_crate = |name: &str| {
        let is_known =
            || language.libraries.contains_key(name) || language.crates.key_of(name).is_some();
        *known.borrow_mut().entry(name.to_owned()).or_insert_with(is_known)
    };
    let mut uses = vec![BTreeSet::new(); outline.crates.len()];
    for (id, module) in outline.modules.iter().enumerate() {
        let declared = module.extern_crates().map(|it| it.name);
        let named = library_references(outline, id, is_crate).into_values();
        let own = outline.crate_of(id).name;
        let others = named.chain(declared).filter(|&name| name != own && is_crate(name));
        uses[module.krate].extend(others.map(str::to_owned));
    }
    uses
}

/// Finds the root file of a library. `path` is either that file or the crate's folder.
fn root_of(name: &str, path: &Path) -> Result<PathBuf> {
    let from_manifest = || {
        let manifest = Files::new(Syntax::Rust).text(&path.join("Cargo.toml")).ok()?;
        let manifest: toml::Table = toml::from_str(&manifest).ok()?;
        Some(path.join(manifest.get("lib")?.get("path")?.as_str()?))
    };
    let usual = [path.to_owned(), path.join("src/lib.rs"), path.join("lib.rs")];
    let root = from_manifest().into_iter().chain(usual).find(|file| file.is_file());
    root.map(|root| base::paths::absolute(&root)).ok_or_else(|| {
        let fault = if path.exists() { "has no src/lib.rs" } else { "is not there" };
        Error::at(path, format!("the library `{name}` {fault}")).help(
            "under [libraries] in judge.toml, give a crate's folder or root file, relative to judge.toml",
        )
    })
}
