//! Finds the sources of dependencies, so that they can be bundled as the user's libraries are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths::folder_of;
use base::text;
use model::{Bytes, Library, ThirdParty};

use super::command::Cargo;
use super::resolution::{Edge, Package, Resolution, Target};
use crate::toolchain::cache::Cache;
use crate::toolchain::compilation::BuildRequest;
use crate::toolchain::recipe::Recipe;

/// A longer licence is only named, with its lines of copyright, since sites limit a file's size.
const LONGEST_LICENCE: usize = 2000;

#[derive(Default)]
pub struct CrateSources {
    /// The crates that were asked for and all that they use, by the names that code gives them.
    pub libraries: BTreeMap<String, Library>,
    /// The crates of procedural macros that those use, which are left out.
    pub macro_crates: BTreeSet<String>,
}

/// The sources of the dependencies of `request` that have these `keys`.
pub fn sources_of(
    request: &BuildRequest,
    keys: &BTreeSet<String>,
    cache: &Cache,
) -> Result<CrateSources> {
    let recipe = Recipe::new(request, cache)?;
    let cargo = Cargo::new(&recipe, keys, cache, &|| false)?;
    let resolution = Resolution::new(&cargo, cache.scratch()?.new_scratch()?.path())?;
    let refuse = |name: &str, reason: &str| {
        let message = format!("it uses the crate `{name}`, which cannot be bundled: {reason}");
        Err(Error::at(recipe.path(), message)
            .help("do without it, or name a site that provides it"))
    };
    let is_macro = |edge: &&Edge| {
        resolution.find(&edge.package).is_some_and(|it| it.0.targets.iter().any(Target::is_macro))
    };
    if let Some(edge) = resolution.direct().find(is_macro) {
        return refuse(&edge.name, "it is a procedural macro");
    }

    let mut sources = CrateSources::default();
    let mut waiting: Vec<&Edge> = resolution.direct().collect();
    while let Some(Edge { name, package, .. }) = waiting.pop() {
        let Some((package, node)) = resolution.find(package) else { continue };
        let Some(target) = package.targets.iter().find(|it| it.is_library()) else { continue };
        match sources.libraries.get(name) {
            Some(known) if known.path == target.src_path => continue,
            Some(_) => return refuse(name, "two versions of it are needed"),
            None => {}
        }
        let (macros, libraries): (Vec<_>, Vec<_>) = node.dependencies().partition(is_macro);
        let macro_crates: Vec<String> = macros.iter().map(|edge| edge.name.clone()).collect();
        sources.macro_crates.extend(macro_crates.clone());
        waiting.extend(libraries);
        let library = Library {
            path: target.src_path.clone(),
            edition: None,
            features: node.features.clone(),
            third_party: Some(ThirdParty { notice: notice_of(package), macro_crates }),
        };
        sources.libraries.insert(name.clone(), library);
    }
    Ok(sources)
}

fn notice_of(package: &Package) -> String {
    let Package { name, version, license, authors, .. } = package;
    let mut notice = format!("This module is made from the crate {name} {version}");
    if !authors.is_empty() {
        notice += &format!(", by {}", authors.join(", "));
    }
    if let Some(license) = license {
        notice += &format!(", under the licence {license}");
    }
    notice += ".";

    // A choice of licences needs only one of them, and a combination needs them all.
    let mut texts = licence_texts(package);
    if !license.as_ref().is_some_and(|license| license.contains(" AND ")) {
        texts.truncate(1);
    }
    for text in texts {
        let is_short = text.len() <= LONGEST_LICENCE;
        let lines = text.lines().filter(|line| is_short || line.starts_with("Copyright "));
        notice.extend(lines.map(|line| format!("\n{line}")));
    }
    notice
}

/// The texts of the package's licences, the shortest first.
fn licence_texts(package: &Package) -> Vec<String> {
    let is_licence = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICENSE", "LICENCE", "UNLICENSE"].iter().any(|start| name.starts_with(start))
    };
    let entries = folder_of(&package.manifest_path).read_dir().into_iter().flatten().flatten();
    let files = entries.map(|entry| entry.path()).filter(is_licence);
    let bytes = files.filter_map(|file| text::read_limited(&file, Bytes::mib(1)).ok());
    let mut texts: Vec<String> =
        bytes.map(|bytes| String::from_utf8_lossy(&text::decode(&bytes)).trim().into()).collect();
    texts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    texts
}
