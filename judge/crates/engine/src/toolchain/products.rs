//! The files that a build made, and whether they are still whole.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::Path;

use runner::files::{FileStamp, flush_to_disk, is_program};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

#[derive(Default, Serialize, Deserialize)]
pub struct Products(Vec<Product>);

#[derive(Serialize, Deserialize)]
struct Product {
    /// The path within the build's folder.
    path: OsString,
    /// A link has none, since the file that it leads to is not the build's.
    contents: Option<Contents>,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    /// An unchanged stamp saves hashing the file. A cache that was copied has new stamps.
    stamp: Option<FileStamp>,
    hash: [u8; 32],
    is_program: bool,
}

impl Products {
    /// Records all that is in `folder`, and waits until it is on the disk. A power cut could
    /// otherwise leave a file with its stamp and without its contents.
    pub fn record(folder: &Path) -> io::Result<Self> {
        let mut products = Vec::new();
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            let path = entry.path();
            let contents = if entry.file_type().is_file() {
                let file = File::open(path)?;
                flush_to_disk(path)?;
                let stamp = FileStamp::of(path);
                Some(Contents { stamp, hash: hash(file)?, is_program: is_program(path) })
            } else if entry.file_type().is_symlink() {
                None
            } else {
                continue;
            };
            let path = path.strip_prefix(folder).unwrap_or(path).into();
            products.push(Product { path, contents });
        }
        Ok(Self(products))
    }

    pub fn are_whole(&self, folder: &Path) -> bool {
        self.0.iter().all(|Product { path, contents }| {
            let path = folder.join(path);
            match contents {
                Some(contents) => contents.are_in(&path),
                None => path.is_symlink(),
            }
        })
    }
}

impl Contents {
    fn are_in(&self, path: &Path) -> bool {
        let Some(stamp) = FileStamp::of(path) else { return false };
        self.stamp == Some(stamp)
            || (path.is_file()
                && (is_program(path) || !self.is_program)
                && File::open(path).and_then(hash).is_ok_and(|hash| hash == self.hash))
    }
}

pub fn hash(file: File) -> io::Result<[u8; 32]> {
    Ok(blake3::Hasher::new().update_reader(file)?.finalize().into())
}
