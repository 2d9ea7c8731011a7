//! Finds the user's libraries on disk, and which of them a solution uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use model::Source;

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
    /// The libraries that this crate refers to directly.
    pub uses: BTreeSet<String>,
}

/// Loads the solution, and then each library that it uses, directly or through another.
pub fn load(source: &Source, files: &mut Files, on_error: OnError) -> Result<Vec<Crate>> {
    let mut read = |name: &str, root: PathBuf| -> Result<Crate> {
        let text = match flatten(&root, files, on_error) {
            Err(_) if on_error == OnError::Ignore => String::new(),
            result => result?,
        };
        Ok(Crate { name: name.to_owned(), root, text, uses: BTreeSet::new() })
    };
    let configured = &source.language.libraries;
    let mut crates = vec![read("", source.path.clone())?];
    if configured.is_empty() {
        return Ok(crates);
    }
    loop {
        let uses = uses(&outline(&crates)?, configured);
        let mut missing: BTreeSet<&String> = uses.iter().flatten().collect();
        missing.retain(|&name| crates.iter().all(|krate| krate.name != *name));
        if missing.is_empty() {
            for (krate, uses) in crates.iter_mut().zip(uses) {
                krate.uses = uses;
            }
            return Ok(crates);
        }
        for name in missing {
            crates.push(read(name, root_of(name, &configured[name])?)?);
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

/// For each crate, the other libraries that it names.
fn uses(outline: &Outline<'_>, configured: &BTreeMap<String, PathBuf>) -> Vec<BTreeSet<String>> {
    let mut uses = vec![BTreeSet::new(); outline.crates.len()];
    for (id, module) in outline.modules.iter().enumerate() {
        let declared = module.extern_crates().map(|it| it.name);
        let named =
            library_references(outline, id, |name| configured.contains_key(name)).into_values();
        let own = outline.crate_of(id).name;
        let others =
            named.chain(declared).filter(|&name| name != own && configured.contains_key(name));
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
