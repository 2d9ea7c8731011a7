//! Finds the user's libraries on disk, and which of them a solution uses.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use model::Source;

use super::flatten::{Faults, flatten};
use super::outline::{ModuleId, Outline};
use super::paths;
use super::resolve::Resolver;
use super::tokens::{Tokens, Unreadable};
use crate::Syntax;
use crate::files::Files;

/// A crate as one text. The solution's has no name.
pub struct Flat {
    pub name: String,
    pub root: PathBuf,
    pub text: String,
    /// The libraries that it names.
    pub uses: BTreeSet<String>,
}

/// The solution, and then each library that it uses, directly or through another.
pub fn load(source: &Source, files: &mut Files, faults: Faults) -> Result<Vec<Flat>> {
    let mut read = |name: &str, root: PathBuf| -> Result<Flat> {
        let text = match flatten(&root, files, faults) {
            Err(_) if faults == Faults::Pass => String::new(),
            result => result?,
        };
        Ok(Flat { name: name.to_owned(), root, text, uses: BTreeSet::new() })
    };
    let known = &source.language.libraries;
    let mut crates = vec![read("", source.path.clone())?];
    if known.is_empty() {
        return Ok(crates);
    }
    loop {
        let uses = uses(&outline(&crates)?, known);
        let mut missing: BTreeSet<&String> = uses.iter().flatten().collect();
        missing.retain(|&name| crates.iter().all(|flat| flat.name != *name));
        if missing.is_empty() {
            return Ok(crates
                .into_iter()
                .zip(uses)
                .map(|(flat, uses)| Flat { uses, ..flat })
                .collect());
        }
        for name in missing {
            crates.push(read(name, root_of(name, &known[name])?)?);
        }
    }
}

pub fn outline(crates: &[Flat]) -> Result<Outline<'_>> {
    let mut outline = Outline::default();
    for flat in crates {
        let tokens =
            Tokens::of(&flat.text).map_err(|_| Error::at(&flat.root, Unreadable::REASON))?;
        outline.add(&flat.name, tokens);
    }
    Ok(outline)
}

/// For each crate, the other libraries that it names.
fn uses(outline: &Outline<'_>, known: &BTreeMap<String, PathBuf>) -> Vec<BTreeSet<String>> {
    let mut uses = vec![BTreeSet::new(); outline.crates.len()];
    for (id, module) in outline.modules.iter().enumerate() {
        let declared = module.items.iter().filter(|it| it.keyword == "crate").map(|it| it.name);
        let named = references(outline, id, |name| known.contains_key(name)).into_values();
        let own = outline.crate_of(id).name;
        let others = named.chain(declared).filter(|&name| name != own && known.contains_key(name));
        uses[module.krate].extend(others.map(str::to_owned));
    }
    uses
}

/// The tokens of `module` that begin a path with a library, and which.
pub fn references<'a>(
    outline: &'a Outline<'a>,
    module: ModuleId,
    is_library: impl Fn(&str) -> bool,
) -> BTreeMap<usize, &'a str> {
    let mut resolver = Resolver::new(outline);
    let leaves = outline.modules[module].items.iter().flat_map(|declared| &declared.leaves);
    let paths = leaves.map(|leaf| &leaf.path).chain(&outline.modules[module].paths);
    let reference = |path: &paths::Path<'a>| {
        let name = resolver.crate_named(module, path);
        (is_library(name) && !resolver.is_local(module, path)).then_some((path.head, name))
    };
    paths.filter_map(reference).collect()
}

/// The root file of the library at `path`, which is that file or a folder.
fn root_of(name: &str, path: &Path) -> Result<PathBuf> {
    let declared = || {
        let manifest = Files::new(Syntax::Rust).text(&path.join("Cargo.toml")).ok()?;
        let manifest: toml::Table = toml::from_str(&manifest).ok()?;
        Some(path.join(manifest.get("lib")?.get("path")?.as_str()?))
    };
    let usual = [path.to_owned(), path.join("src/lib.rs"), path.join("lib.rs")];
    let root = declared().into_iter().chain(usual).find(|file| file.is_file());
    root.map(|root| base::paths::absolute(&root)).ok_or_else(|| {
        let fault = if path.exists() { "has no src/lib.rs" } else { "is not there" };
        Error::at(path, format!("the library `{name}` {fault}")).help(
            "under [libraries] in judge.toml, give a crate's folder or root file, relative to judge.toml",
        )
    })
}
