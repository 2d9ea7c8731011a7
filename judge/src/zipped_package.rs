//! Unpacks a `.zip` or a `.kpp` into the cache, so that the problems in it can be judged.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use base::error::{Context, Error, Result};
use base::threads::lock;
use engine::toolchain::{Cache, CacheEntry, key_of};
use model::Bytes;

use crate::zip_file::{self, Zip};

const CURE: &str = "unpack it yourself, and name the folder";

/// No other judge removes these folders from the cache while this one runs.
static IN_USE: Mutex<Vec<CacheEntry>> = Mutex::new(Vec::new());

/// Returns a folder that has the contents of the zip at `path`, and its name without the extension.
pub fn unpack(path: &Path, cache_size: Bytes) -> Result<PathBuf> {
    let mut zip = zip_file::open(path, "a package is a folder, or a zip of one", CURE)?;
    let mut hasher = blake3::Hasher::new();
    File::open(path).and_then(|file| hasher.update_reader(file)).doing_to("read", path)?;
    let name = path.file_stem().unwrap_or_default();
    // The folder between keeps the zip's name apart from the cache's own files.
    let within = Path::new("unpacked").join(name);

    let key = key_of(&(hasher.finalize().as_bytes(), name));
    let entry = Cache::open(cache_size)?.find_or_make(&key, |folder| {
        let unpacked = check_sizes(&mut zip).and_then(|()| Ok(zip.extract(folder.join(&within))?));
        unpacked.map_err(|cause| Error::at(path, format!("cannot unpack it: {cause}")).help(CURE))
    })?;
    let folder = entry.folder().join(within);
    let mut in_use = lock(&IN_USE);
    if in_use.iter().all(|known| known.folder() != entry.folder()) {
        in_use.push(entry);
    }
    Ok(folder)
}

/// The limit was checked against the sizes that the zip states, so those must be true.
fn check_sizes(zip: &mut Zip) -> io::Result<()> {
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let stated = entry.size();
        if io::copy(&mut entry.take(stated + 1), &mut io::sink())? != stated {
            return Err(io::Error::other("a file's size is not the one that the zip states"));
        }
    }
    Ok(())
}
