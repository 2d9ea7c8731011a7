//! Reads the parts of a `Cargo.toml` that a build depends on. Cargo itself checks the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::{self, folder_of};
use model::{Dependency, RustEdition};
use serde::Deserialize;
use toml::{Table, Value};

use crate::config::file;

pub const FILE: &str = "Cargo.toml";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    #[serde(skip)]
    pub path: PathBuf,
    pub package: Option<PackageKeys>,
    pub workspace: Option<WorkspaceKeys>,
    lib: LibraryKeys,
    features: BTreeMap<String, Vec<String>>,
    dependencies: Dependencies,
    /// Dependencies for only some platforms are taken too, since only named ones are built.
    target: BTreeMap<String, PlatformKeys>,
    patch: BTreeMap<String, Dependencies>,
}

type Dependencies = BTreeMap<String, Specification>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PackageKeys {
    name: String,
    version: Option<Value>,
    /// This is an edition, or a table which says that it is the workspace's.
    edition: Option<Value>,
    build: Option<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WorkspaceKeys {
    package: PackageKeys,
    dependencies: Dependencies,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct LibraryKeys {
    name: Option<String>,
    path: Option<PathBuf>,
    #[serde(alias = "proc_macro")]
    proc_macro: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PlatformKeys {
    dependencies: Dependencies,
}

/// One value of `[dependencies]`. A bare version is read as a table that holds only that.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct Specification(Table);

impl TryFrom<Value> for Specification {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(_) => Ok(Self(Table::from_iter([("version".into(), value)]))),
            Value::Table(table) => Ok(Self(table)),
            _ => Err("expected a crate's version, or a table as in Cargo.toml"),
        }
    }
}

impl Specification {
    /// The folder of a path dependency.
    pub fn path(&self) -> Option<&Path> {
        Some(Path::new(self.0.get("path")?.as_str()?))
    }

    /// Whether both ask for the same version from the same place, whatever their features.
    pub fn is_same_crate(&self, other: &Self) -> bool {
        if self.path().is_some() {
            return self.path() == other.path();
        }
        let keys = ["version", "package", "registry", "path", "git", "branch", "tag", "rev"];
        keys.into_iter().all(|key| self.0.get(key) == other.0.get(key))
    }

    pub fn is_renamed(&self) -> bool {
        self.0.contains_key("package")
    }

    /// The features that are asked for, with `default` among them unless it is turned off.
    pub fn features(&self) -> Vec<String> {
        let is_off = |key| self.0.get(key) == Some(&Value::Boolean(false));
        let mut features = Vec::from_iter(self.listed_features().map(str::to_owned));
        if !is_off("default-features") && !is_off("default_features") {
            features.push("default".into());
        }
        features
    }

    fn listed_features(&self) -> impl Iterator<Item = &str> {
        let listed = self.0.get("features").and_then(Value::as_array);
        listed.into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn add_features<'a>(&'a mut self, more: impl IntoIterator<Item = &'a str>) {
        let mut features = BTreeSet::from_iter(more);
        features.extend(self.listed_features());
        let features = Value::from(Vec::from_iter(features));
        self.0.insert("features".into(), features);
    }

    /// Also turns on the features that `other` asks for, as Cargo does for two users of one crate.
    pub fn unify_features(&mut self, other: &Self) {
        let mut features = other.features();
        if features.pop_if(|feature| feature == "default").is_some() {
            self.0.retain(|key, _| key != "default-features" && key != "default_features");
        }
        self.add_features(features.iter().map(String::as_str));
    }

    /// Resolves a relative path against `folder`.
    #[must_use]
    pub fn resolved(mut self, folder: &Path) -> Self {
        if let Some(path) = self.path() {
            let path = paths::absolute(&folder.join(path));
            self.0.insert("path".into(), path.to_string_lossy().as_ref().into());
        }
        self
    }

    pub fn to_dependency(&self, is_from_site: bool) -> Dependency {
        let mut table = self.0.clone();
        // A source that names an optional crate needs it, and the other crates are not built.
        table.remove("optional");
        Dependency { specification: Value::Table(table).to_string(), is_from_site }
    }
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), ..file::read(path)? })
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// `root` is the manifest of the package's workspace, which may be its own.
    pub fn edition(&self, root: &Self) -> Result<RustEdition> {
        let edition = match self.package.as_ref().and_then(|package| package.edition.as_ref()) {
            None => return Ok(RustEdition::E2015),
            Some(Value::Table(_)) => {
                root.workspace.as_ref().and_then(|workspace| workspace.package.edition.as_ref())
            }
            own => own,
        };
        edition.and_then(|edition| edition.clone().try_into().ok()).ok_or_else(|| {
            Error::at(&self.path, "its `edition` is not known")
                .help("give one such as \"2021\", there or under [workspace.package]")
        })
    }

    /// The usual ones of the variables that Cargo sets for the compiler.
    pub fn variables(&self, root: &Self) -> Vec<(&'static str, OsString)> {
        let shared = root.workspace.as_ref().map(|workspace| &workspace.package);
        let mut packages = self.package.iter().chain(shared);
        let version = packages.find_map(|package| package.version.as_ref()?.as_str());
        let name = self.package.as_ref().map_or("", |package| &package.name);
        vec![
            ("CARGO_MANIFEST_DIR", self.folder().into()),
            ("CARGO_PKG_NAME", name.into()),
            ("CARGO_PKG_VERSION", version.unwrap_or("0.0.0").into()),
        ]
    }

    /// The dependencies, with whatever they inherit from the workspace whose manifest is `root`.
    pub fn dependencies(&self, root: &Self) -> Result<Dependencies> {
        let of_platforms = self.target.values().flat_map(|platform| &platform.dependencies);
        let mut all = Dependencies::new();
        for (key, own) in of_platforms.chain(&self.dependencies) {
            let specification = if own.0.contains_key("workspace") {
                let shared = root.workspace.as_ref().and_then(|it| it.dependencies.get(key));
                let shared = shared.ok_or_else(|| {
                    Error::at(&self.path, format!("its workspace has no dependency `{key}`"))
                        .help("add it under [workspace.dependencies]")
                })?;
                let mut shared = shared.clone().resolved(root.folder());
                shared.add_features(own.listed_features());
                shared
            } else {
                own.clone().resolved(self.folder())
            };
            all.insert(key.clone(), specification);
        }
        Ok(all)
    }

    /// All that the `requested` features turn on: features, and entries such as `rand/small_rng`.
    pub fn enabled_by(&self, mut requested: Vec<String>) -> BTreeSet<String> {
        let mut enabled = BTreeSet::new();
        requested.retain(|feature| feature != "default" || self.features.contains_key(feature));
        while let Some(feature) = requested.pop() {
            if !enabled.contains(&feature) {
                requested.extend(self.features.get(&feature).into_iter().flatten().cloned());
                enabled.insert(feature);
            }
        }
        enabled
    }

    /// The name and the root file of the package's library, if it has one.
    pub fn library(&self) -> Option<(String, PathBuf)> {
        let name = self.lib.name.as_ref().unwrap_or(&self.package.as_ref()?.name);
        let root = self.folder().join(self.lib.path.as_deref().unwrap_or("src/lib.rs".as_ref()));
        root.is_file().then(|| (name.replace('-', "_"), paths::absolute(&root)))
    }

    /// The package itself, as another would depend on it.
    pub fn as_dependency(&self) -> Specification {
        let name = self.package.as_ref().map_or("", |package| &package.name);
        let folder = self.folder().to_string_lossy();
        let keys = [("path", &*folder), ("package", name)];
        Specification(keys.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    /// Whether the library is a procedural macro or has a build script.
    pub fn needs_cargo(&self) -> bool {
        let has_build_script = match self.package.as_ref().and_then(|it| it.build.as_ref()) {
            Some(build) => build.as_bool().unwrap_or(true),
            None => self.folder().join("build.rs").is_file(),
        };
        self.lib.proc_macro || has_build_script
    }

    /// The `patch` table as inline TOML, with its paths resolved.
    pub fn patches(&self) -> Option<String> {
        let resolved = |crates: &Dependencies| {
            let value = |own: &Specification| Value::Table(own.clone().resolved(self.folder()).0);
            Value::Table(crates.iter().map(|(key, own)| (key.clone(), value(own))).collect())
        };
        let patches = self.patch.iter().map(|(source, crates)| (source.clone(), resolved(crates)));
        let patches: Table = patches.collect();
        if patches.is_empty() { None } else { Some(Value::Table(patches).to_string()) }
    }
}
