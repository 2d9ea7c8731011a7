//! Opens the workspace and the cache, as most commands do first.

use base::error::Result;
use engine::toolchain::Cache;
use layouts::Finder;

use crate::zipped_package;

pub fn finder() -> Result<Finder> {
    Finder::new(zipped_package::unpack)
}

/// The workspace that the user is in, and the cache at the size that it sets.
pub fn open_workspace() -> Result<(Finder, Cache)> {
    let finder = finder()?;
    let cache = Cache::open(finder.workspace.cache_size)?;
    Ok((finder, cache))
}
