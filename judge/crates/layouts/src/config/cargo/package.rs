//! Finds the Cargo package of a source, and gathers the crates of it and of its path dependencies.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use base::error::Result;
use base::paths::folder_of;
use base::threads::lock;
use model::{Crates, Library, RustEdition};

use super::manifest::{self, Manifest, Specification};

#[derive(Debug)]
pub struct Package {
    pub edition: RustEdition,
    /// The package's own library and its path dependencies, at any depth.
    pub libraries: BTreeMap<String, Library>,
    pub crates: Arc<Crates>,
}

/// The packages that have been read, by their manifests. Thousands of sources may share one.
#[derive(Clone, Debug, Default)]
pub struct Packages(Arc<Mutex<PackagesByManifest>>);

type PackagesByManifest = HashMap<PathBuf, Result<Option<Arc<Package>>>>;

impl Packages {
    /// The package of the nearest manifest above `source`, unless that is only a workspace's.
    pub fn of(&self, source: &Path) -> Result<Option<Arc<Package>>> {
        let Some(path) = manifests_above(source).next() else { return Ok(None) };
        lock(&self.0).entry(path).or_insert_with_key(|path| read(path)).clone()
    }
}

fn manifests_above(path: &Path) -> impl Iterator<Item = PathBuf> {
    let folders = folder_of(path).ancestors();
    folders.map(|folder| folder.join(manifest::FILE)).filter(|path| path.is_file())
}

fn read(path: &Path) -> Result<Option<Arc<Package>>> {
    let own = Manifest::read(path)?;
    if own.package.is_none() {
        return Ok(None);
    }
    let outer = workspace_above(&own);
    let root = outer.as_ref().unwrap_or(&own);
    let mut gathered = Gathered::default();
    let features = gathered.add_package(&own, root, vec!["default".into()], None)?;
    let Gathered { libraries, dependencies, manifests, .. } = gathered;
    let dependencies = dependencies.into_iter().map(|(key, it)| (key, it.to_dependency(false)));
    let lock_files = [&own, root].map(|manifest| manifest.folder().join("Cargo.lock"));
    let crates = Crates {
        dependencies: dependencies.collect(),
        features,
        variables: own.variables(root),
        manifests,
        lock_file: lock_files.into_iter().find(|file| file.is_file()),
        patches: root.patches(),
        working_folder: None,
    };
    Ok(Some(Arc::new(Package { edition: own.edition(root)?, libraries, crates: Arc::new(crates) })))
}

/// The manifest of the workspace that a package lies in, if that is another than its own.
fn workspace_above(own: &Manifest) -> Option<Manifest> {
    if own.workspace.is_some() {
        return None;
    }
    let mut outer = manifests_above(own.folder()).filter_map(|path| Manifest::read(&path).ok());
    outer.find(|manifest| manifest.workspace.is_some())
}

/// The crates of all the packages share one set of names, so a package that needs a name for
/// another crate is left to Cargo.
#[derive(Default)]
struct Gathered {
    libraries: BTreeMap<String, Library>,
    dependencies: BTreeMap<String, Specification>,
    /// Where each name comes from, whether it is a library's or a dependency's.
    origins: BTreeMap<String, Specification>,
    manifests: Vec<PathBuf>,
}

impl Gathered {
    /// Adds a package's library, under `new_name` if it is renamed, and then its dependencies.
    /// Returns the package's features that are on.
    fn add_package(
        &mut self,
        manifest: &Manifest,
        root: &Manifest,
        mut requested: Vec<String>,
        new_name: Option<String>,
    ) -> Result<Vec<String>> {
        let library = manifest.library().map(|(name, path)| (new_name.unwrap_or(name), path));
        let known = library.as_ref().and_then(|(name, _)| self.libraries.get(name));
        requested.extend(known.into_iter().flat_map(|known| known.features.clone()));
        let enabled = manifest.enabled_by(requested);
        let features: Vec<String> =
            enabled.iter().filter(|entry| !entry.contains(['/', ':'])).cloned().collect();
        // A package that is reached again is followed only if it gains features, so a cycle ends.
        if known.is_some_and(|known| known.features == features) {
            return Ok(features);
        }
        // Only the source's own package can get here with a library that needs Cargo.
        if let Some((name, _)) = library.as_ref().filter(|_| manifest.needs_cargo()) {
            self.add_dependency(name.clone(), manifest.as_dependency());
        } else if let Some((name, path)) = library {
            let edition = Some(manifest.edition(root)?);
            let library = Library { path, edition, features: Vec::new(), third_party: None };
            self.libraries.entry(name).or_insert(library).features.clone_from(&features);
        }
        for path in [&manifest.path, &root.path] {
            if !self.manifests.contains(path) {
                self.manifests.push(path.clone());
            }
        }

        let mut own_libraries = Vec::new();
        for (key, mut specification) in manifest.dependencies(root)? {
            let forwarded = enabled.iter().filter_map(|entry| entry.split_once('/'));
            let forwarded = forwarded.filter(|(name, _)| name.trim_end_matches('?') == key);
            specification.add_features(forwarded.map(|(_, feature)| feature));
            self.origins.entry(key.clone()).or_insert_with(|| specification.clone());
            match plain_library(&specification) {
                Some(other) => own_libraries.push((key, specification, other)),
                None => self.add_dependency(key, specification),
            }
        }
        for (key, specification, other) in own_libraries {
            let new_name = specification.is_renamed().then(|| key.replace('-', "_"));
            let outer = workspace_above(&other);
            let root = outer.as_ref().unwrap_or(&other);
            if self.conflicts_with(&other.dependencies(root)?) {
                self.add_dependency(key, specification);
            } else {
                self.add_package(&other, root, specification.features(), new_name)?;
            }
        }
        Ok(features)
    }

    /// Whether one of `dependencies` has a name that already means another crate, or another
    /// version of it.
    fn conflicts_with(&self, dependencies: &BTreeMap<String, Specification>) -> bool {
        dependencies.iter().any(|(key, wanted)| {
            self.origins.get(key).is_some_and(|known| !known.is_same_crate(wanted))
        })
    }

    fn add_dependency(&mut self, key: String, specification: Specification) {
        self.dependencies
            .entry(key)
            .or_insert(specification.clone())
            .unify_features(&specification);
    }
}

/// The manifest of a path dependency that rustc alone can build. Any other is left to Cargo, which
/// also reports one that is broken, and only if a source names it.
fn plain_library(specification: &Specification) -> Option<Manifest> {
    let manifest = Manifest::read(&specification.path()?.join(manifest::FILE)).ok()?;
    (manifest.library().is_some() && !manifest.needs_cargo()).then_some(manifest)
}
