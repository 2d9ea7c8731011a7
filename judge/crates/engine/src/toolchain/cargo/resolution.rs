//! Has Cargo choose the versions of the crates and download them, and reads what it chose.

use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use serde::Deserialize;

use super::command::Cargo;

/// The fields have the names that `cargo metadata` gives them.
#[derive(Deserialize)]
pub struct Resolution {
    pub packages: Vec<Package>,
    resolve: Graph,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    /// A package on the user's own disk has no source.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct Graph {
    root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
pub struct Edge {
    /// The name by which code refers to the crate.
    pub name: String,
    #[serde(rename = "pkg")]
    pub package: String,
}

impl Resolution {
    /// The network is used only if the crates cannot be had without it. `names` is for the error.
    pub fn new(cargo: &Cargo<'_>, target: &Path, names: &str) -> Result<Self> {
        let online = ["metadata", "--format-version=1", "--filter-platform", &cargo.host];
        let printed = match cargo.run(&[&online[..], &["--offline"]].concat(), target)? {
            Err(_) => cargo.run(&online, target)?,
            printed => printed,
        };
        let json = printed.map_err(|errors| {
            Error::new(format!("Cargo cannot get {names}:\n{errors}")).help(
                "check the name and the version, and that the network is up: a crate needs it once",
            )
        })?;
        serde_json::from_slice(&json)
            .map_err(|cause| Error::new(format!("cannot read what Cargo printed: {cause}")))
    }

    /// The crates that were asked for, without those that only they use.
    pub fn direct(&self) -> impl Iterator<Item = &Edge> {
        let root = self.resolve.nodes.iter().filter(|node| self.is_root(&node.id));
        root.flat_map(|node| &node.deps)
    }

    /// Whether `id` is that of the package which only lists the dependencies.
    pub fn is_root(&self, id: &str) -> bool {
        id == self.resolve.root
    }
}
