//! Reads the files of a source, and writes the judge's own copies of them.

use std::fs;
use std::path::Path;

use base::error::{Context, Result};
use base::{paths, text};
use model::Bytes;

const SIZE_LIMIT: Bytes = Bytes::mib(16);

pub fn read_source(path: &Path) -> Result<Vec<u8>> {
    text::read_limited(path, SIZE_LIMIT)
}

/// Writes a file in the judge's own folders, and makes the folders above it.
pub fn write_new(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = paths::folder_of(path);
    fs::create_dir_all(folder).and_then(|()| fs::write(path, contents)).doing_to("write", path)
}
