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
    pub name: String,
    pub version: String,
    pub license: Option<String>,
    pub authors: Vec<String>,
    pub targets: Vec<Target>,
}

#[derive(Deserialize)]
pub struct Target {
    kind: Vec<String>,
    pub src_path: PathBuf,
}

impl Target {
    pub fn is_macro(&self) -> bool {
        self.kind.iter().any(|kind| kind == "proc-macro")
    }

    pub fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| kind == "lib" || kind == "rlib")
    }
}

#[derive(Deserialize)]
struct Graph {
    root: String,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
pub struct Node {
    id: String,
    deps: Vec<Edge>,
    pub features: Vec<String>,
}

impl Node {
    /// The crates that its code uses, without those that only its build script does.
    pub fn dependencies(&self) -> impl Iterator<Item = &Edge> {
        self.deps.iter().filter(|edge| edge.dep_kinds.iter().any(|it| it.kind.is_none()))
    }
}

#[derive(Deserialize)]
pub struct Edge {
    /// The name by which code refers to the crate.
    pub name: String,
    #[serde(rename = "pkg")]
    pub package: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    /// An ordinary dependency has none.
    kind: Option<String>,
}

impl Resolution {
    /// The network is used only if the crates cannot be had without it.
    pub fn new(cargo: &Cargo<'_>, target: &Path) -> Result<Self> {
        let online = ["metadata", "--format-version=1", "--filter-platform", &cargo.host];
        let printed = match cargo.run(&[&online[..], &["--offline"]].concat(), target)? {
            Err(_) => cargo.run(&online, target)?,
            printed => printed,
        };
        let json = printed.map_err(|errors| {
            Error::new(format!("Cargo cannot get {}:\n{errors}", cargo.names)).help(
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

    pub fn find(&self, id: &str) -> Option<(&Package, &Node)> {
        let package = self.packages.iter().find(|package| package.id == id)?;
        Some((package, self.resolve.nodes.iter().find(|node| node.id == id)?))
    }

    /// Whether `id` is that of the package which only lists the dependencies.
    pub fn is_root(&self, id: &str) -> bool {
        id == self.resolve.root
    }
}
