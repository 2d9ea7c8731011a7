//! Opens a zip file, within the limits on what it may unpack to.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use base::error::{Context, Error, Result};
use model::Bytes;
use zip::ZipArchive;

const UNPACKED_LIMIT: Bytes = Bytes::mib(2048);
const MAX_FILES: usize = 200_000;

pub type Zip = ZipArchive<BufReader<File>>;

/// An error's help is `if_no_zip` or `if_refused`.
pub fn open(path: &Path, if_no_zip: &str, if_refused: &str) -> Result<Zip> {
    let file = BufReader::new(File::open(path).doing_to("read", path)?);
    let mut zip = ZipArchive::new(file).map_err(|cause| {
        Error::at(path, format!("this is not a readable zip file: {cause}")).help(if_no_zip)
    })?;
    let refusal = |fault: String| Err(Error::at(path, fault).help(if_refused));
    if zip.len() > MAX_FILES {
        return refusal(format!("it is over the limit of {MAX_FILES} files"));
    }
    if zip.has_duplicate_names() {
        return refusal("it holds two files of one name".into());
    }
    let mut size = Bytes(0);
    for index in 0..zip.len() {
        size.0 = size.0.saturating_add(zip.by_index_raw(index).doing_to("read", path)?.size());
    }
    if size > UNPACKED_LIMIT {
        return refusal(format!("it unpacks to {size}, over the limit of {UNPACKED_LIMIT}"));
    }
    Ok(zip)
}
