//! The crates that a Rust source may use: the user's own libraries, and those that Cargo builds.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::rust_version::RustEdition;

/// A crate that the judge builds as it builds the solution, and can bundle.
#[derive(Clone, Debug)]
pub struct Library {
    /// The crate's folder, or its root file.
    pub path: PathBuf,
    /// With `None`, the library has the solution's edition.
    pub edition: Option<RustEdition>,
    pub features: Vec<String>,
    /// This is set for a dependency that is bundled as if it were a library of the user's.
    pub third_party: Option<ThirdParty>,
}

#[derive(Clone, Debug)]
pub struct ThirdParty {
    /// The crate's name, its version and its licence, which go wherever its code goes.
    pub notice: String,
    /// The crates of procedural macros that it depends on. No bundle can hold them.
    pub macro_crates: Vec<String>,
}

/// What a source's Cargo package and its site give it.
#[derive(Clone, Debug, Default)]
pub struct Crates {
    /// Each is keyed as in a manifest's `[dependencies]`.
    pub dependencies: BTreeMap<String, Dependency>,
    /// The features of the source's own package that are on.
    pub features: Vec<String>,
    /// What Cargo would tell the compiler about that package. Procedural macros read these.
    pub variables: Vec<(&'static str, OsString)>,
    /// Every manifest that was read. The first is that of the source's own package.
    pub manifests: Vec<PathBuf>,
    pub lock_file: Option<PathBuf>,
    /// The workspace's `patch` table, as an inline table of TOML.
    pub patches: Option<String>,
    /// Cargo looks for its configuration from this folder up, or else from the source's.
    pub working_folder: Option<PathBuf>,
}

/// A crate that Cargo resolves, downloads and builds.
#[derive(Clone, Debug)]
pub struct Dependency {
    /// Its value in `[dependencies]`, as TOML. Any path in it is absolute.
    pub specification: String,
    pub is_from_site: bool,
}

impl Crates {
    /// The key of the dependency that code would call `name`.
    ///
    /// A package may give its library another name, which only Cargo knows. The usual ways are
    /// tried here: `ac-library-rs` is `ac_library`, and `md-5` is `md5`.
    pub fn key_of(&self, name: &str) -> Option<&String> {
        let bare = |key: &str| {
            let key = key.strip_prefix("rust-").unwrap_or(key);
            let key = key.strip_suffix("-rs").or(key.strip_suffix("-rust")).unwrap_or(key);
            key.replace(['-', '_'], "")
        };
        let keys = || self.dependencies.keys();
        let exact = keys().find(|key| key.replace('-', "_") == name);
        exact.or_else(|| keys().find(|key| bare(key) == name.replace('_', "")))
    }
}
