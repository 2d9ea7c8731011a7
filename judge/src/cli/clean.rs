//! `judge clean`.

use base::error::Result;
use base::paths;
use engine::toolchain::Cache;
use model::{Bytes, Status};
use report::print;

pub fn clean() -> Result<Status> {
    // Settings play no part, so a broken `judge.toml` does not stand in the way.
    let cache = Cache::open(Bytes(0))?;
    let freed = cache.clean()?;
    print(&format!("Freed {freed} in {}\n", paths::display_path(cache.root())))?;
    Ok(Status::AsExpected)
}
