//! Reads a whole file into memory, unless that could hang or exhaust the memory.

use std::path::Path;

use crate::error::{Context, Error, Result};
use crate::units::Bytes;

/// The bytes of a regular file that is no larger than `limit`.
pub fn read_limited(path: &Path, limit: Bytes) -> Result<Vec<u8>> {
    // Opening a named pipe would block for ever, so the file's type is checked first.
    let metadata = path.metadata().doing_to("read", path)?;
    if !metadata.is_file() {
        return Err(Error::at(path, "not a regular file"));
    }
    if metadata.len() > limit.0 {
        let size = Bytes(metadata.len());
        return Err(Error::at(path, format!("{size} is over the {limit} limit for such a file")));
    }
    std::fs::read(path).doing_to("read", path)
}
