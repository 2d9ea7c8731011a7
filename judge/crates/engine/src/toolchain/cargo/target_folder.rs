//! The folder in which Cargo builds every set of crates, so that it builds each crate only once.
//!
//! It is the one entry of the cache that changes after it is published. No program depends on it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use base::error::{Error, Result};
use runner::files::FileStamp;
use serde::Deserialize;

use super::command::Cargo;
use super::resolution::Target;
use crate::toolchain::cache::{self, Cache, CacheEntry, Key};
use crate::toolchain::recipe::Recipe;

pub struct TargetFolder<'a> {
    cache: &'a Cache,
    key: Key,
    entry: CacheEntry,
}

/// One line of `cargo build --message-format=json`, if it tells of something that was built.
#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    /// Cargo found it built already.
    fresh: bool,
}

pub fn compiler_stamps(recipe: &Recipe) -> impl serde::Serialize {
    Vec::from_iter(recipe.tools.values().map(|tool| tool.stamp))
}

impl<'a> TargetFolder<'a> {
    pub fn open(recipe: &Recipe, cache: &'a Cache) -> Result<Self> {
        let key = cache::key_of(&("cargo", compiler_stamps(recipe)));
        let entry = match cache.find(&key) {
            Some(entry) => entry,
            None => cache.begin()?,
        };
        Ok(Self { cache, key, entry })
    }

    pub fn path(&self) -> PathBuf {
        self.entry.folder().join("target")
    }

    /// Builds the crates, and returns the folder that has them. Cargo never checks what it has
    /// built, so after a failure or any sign of damage, a new folder is tried and takes this one's
    /// place.
    pub fn build(mut self, cargo: &Cargo<'_>) -> Result<(Self, Vec<Artifact>)> {
        if self.entry.is_published() {
            if let Ok(artifacts) = self.run(cargo)?
                && self.are_as_built(&artifacts)?
            {
                return Ok((self, artifacts));
            }
            self.entry = self.cache.begin()?;
        }
        let artifacts = self.run(cargo)?.map_err(|errors| {
            Error::new(format!("Cargo cannot build {}:\n{errors}", cargo.names))
                .help("if the fault is in no code of yours, try another version")
        })?;
        self.are_as_built(&artifacts)?;
        self.cache.publish_changing(&self.key, &mut self.entry)?;
        Ok((self, artifacts))
    }

    fn run(&self, cargo: &Cargo<'_>) -> Result<std::result::Result<Vec<Artifact>, String>> {
        // With `--target`, Cargo keeps what only build scripts and macros need in a folder apart.
        let format = "--message-format=json-render-diagnostics";
        let arguments = ["build", "--release", "--offline", format, "--target", &cargo.host];
        Ok(cargo.run(&arguments, &self.path())?.map(|messages| {
            let lines = messages.split(|&byte| byte == b'\n');
            lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()
        }))
    }

    /// Notes the stamps of new files, and returns whether the others still have theirs.
    fn are_as_built(&self, artifacts: &[Artifact]) -> Result<bool> {
        let key = cache::key_of(&("stamps", self.path().as_os_str()));
        let mut stamps: BTreeMap<OsString, Option<FileStamp>> =
            self.cache.read_record(&key).unwrap_or_default();
        // Cargo links a build script to a second name at every build, which changes its stamp.
        let crates = artifacts.iter().filter(|it| it.target.is_library() || it.target.is_macro());
        for Artifact { filenames, fresh, .. } in crates {
            for file in filenames {
                let stamp = FileStamp::of(file);
                if stamps.insert(file.into(), stamp).is_some_and(|old| *fresh && old != stamp) {
                    return Ok(false);
                }
            }
        }
        self.cache.write_record(&key, &stamps)?;
        Ok(true)
    }
}
