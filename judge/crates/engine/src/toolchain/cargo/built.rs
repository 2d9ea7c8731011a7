//! Keeps each set of crates that Cargo has built as an entry of the cache.
//!
//! A solution is then compiled by rustc alone, and Cargo is not started again.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::paths::folder_of;
use runner::Cancel;
use walkdir::{DirEntry, WalkDir};

use super::command::{Cargo, manifest_for};
use super::resolution::Resolution;
use super::target_folder::{Artifact, TargetFolder, compiler_stamps};
use crate::toolchain::cache::{self, Cache, CacheEntry, Key};
use crate::toolchain::lookups::Lookups;
use crate::toolchain::recipe::Recipe;

/// This file in the entry maps each name that code may use to the file of that crate.
const INDEX: &str = "index.json";

pub struct BuiltCrates {
    pub entry: CacheEntry,
    files: BTreeMap<String, String>,
}

impl BuiltCrates {
    /// The arguments that tell rustc where the crates are.
    pub fn arguments(&self) -> Vec<OsString> {
        let folder = self.entry.folder();
        let joined =
            |option: &str, path: &Path| OsString::from_iter([option.as_ref(), path.as_os_str()]);
        let externs = self.files.iter();
        let externs =
            externs.map(|(name, file)| joined(&format!("--extern={name}="), &folder.join(file)));
        externs.chain([joined("-Ldependency=", folder)]).collect()
    }

    fn in_entry(entry: CacheEntry) -> Option<Self> {
        let files = serde_json::from_slice(&fs::read(entry.folder().join(INDEX)).ok()?).ok()?;
        Some(Self { entry, files })
    }
}

pub fn is_cached(recipe: &Recipe, keys: &BTreeSet<String>, cache: &Cache) -> bool {
    cache.find(&key_of(recipe, keys)).is_some()
}

/// Builds the dependencies of `recipe` that have these `keys`. A failure is never the solution's.
pub fn build(
    recipe: &Recipe,
    keys: &BTreeSet<String>,
    cache: &Cache,
    cancel: Cancel<'_>,
) -> Result<BuiltCrates> {
    let key = key_of(recipe, keys);
    if let Some(built) = cache.find(&key).and_then(BuiltCrates::in_entry) {
        return Ok(built);
    }
    let mut entry = cache.begin()?;
    let cargo = Cargo::new(recipe, keys, cache, cancel)?;
    let target = TargetFolder::open(recipe, cache)?;
    let resolution = Resolution::new(&cargo, &target.path())?;
    let (target, artifacts) = target.build(&cargo)?;
    let by_package = copy_artifacts(&artifacts, &target.path().join(&cargo.host), entry.folder())?;
    let direct = resolution.direct();
    let files =
        direct.filter_map(|it| Some((it.name.clone(), by_package.get(&it.package)?.clone())));
    let files: BTreeMap<String, String> = files.collect();
    let index = entry.folder().join(INDEX);
    let text = serde_json::to_vec(&files).expect("the index is plain data");
    fs::write(&index, text).doing_to("write", &index)?;

    let mut read = local_files(&resolution);
    read.extend(recipe.language.crates.lock_file.clone());
    // Crates that changed during their build are good for this run only.
    if let Some(inputs) = entry.record(read, Lookups::default()) {
        cache.publish(&key, &mut entry, inputs)?;
    }
    Ok(BuiltCrates { entry, files })
}

fn key_of(recipe: &Recipe, keys: &BTreeSet<String>) -> Key {
    let crates = &recipe.language.crates;
    let lock_file = crates.lock_file.as_deref().map(Path::as_os_str);
    cache::key_of(&(manifest_for(crates, keys), lock_file, compiler_stamps(recipe)))
}

/// Copies the libraries under `libraries` and every procedural macro to `destination`. Returns the
/// name of each package's file.
fn copy_artifacts(
    artifacts: &[Artifact],
    libraries: &Path,
    destination: &Path,
) -> Result<BTreeMap<String, String>> {
    let mut by_package = BTreeMap::new();
    for Artifact { package_id, target, filenames, .. } in artifacts {
        let is_macro = target.is_macro();
        let is_library =
            |file: &Path| file.starts_with(libraries) && file.extension() == Some("rlib".as_ref());
        if let Some(file) = filenames.iter().find(|file| is_macro || is_library(file)) {
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            fs::copy(file, destination.join(&name)).doing_to("copy", file)?;
            by_package.insert(package_id.clone(), name);
        }
    }
    Ok(by_package)
}

/// The files of the crates that lie on the user's own disk. A build script may read any of them.
fn local_files(resolution: &Resolution) -> Vec<PathBuf> {
    let packages = resolution.packages.iter();
    let local = packages.filter(|it| it.source.is_none() && !resolution.is_root(&it.id));
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0 || !(name.starts_with(b".") || name == b"target")
    };
    let walk = |folder| WalkDir::new(folder).into_iter().filter_entry(is_wanted).flatten();
    let files = local.flat_map(|it| walk(folder_of(&it.manifest_path))).map(DirEntry::into_path);
    files.filter(|file| file.is_file()).collect()
}
