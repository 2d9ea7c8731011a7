//! Reads the files of one bundle, within limits that a cycle or an explosion of includes meets.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::{paths, text};
use model::Bytes;

use super::{Syntax, squeeze};
use crate::syntax::pieces::Dialect;

const TOTAL_SIZE: Bytes = Bytes::mib(16);
const MOST_READS: usize = 20_000;
/// How deep files may include each other.
pub const DEEPEST: usize = 100;

pub struct Files {
    syntax: Syntax,
    read: Vec<PathBuf>,
    size: u64,
}

impl Files {
    pub(super) fn new(syntax: Syntax) -> Self {
        Self { syntax, read: Vec::new(), size: 0 }
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = text::read_limited(path, TOTAL_SIZE)?;
        self.size += bytes.len() as u64;
        self.read.push(paths::absolute(path));
        if self.size > TOTAL_SIZE.0 || self.read.len() > MOST_READS {
            let limit = format!("the limit of {TOTAL_SIZE} or {MOST_READS} inclusions");
            return Err(Error::at(path, format!("this file takes the bundle past {limit}")));
        }
        Ok(bytes)
    }

    /// The clean text. Bytes that are not UTF-8 can be spared only from the comments of C and C++.
    pub fn text(&mut self, path: &Path) -> Result<String> {
        String::from_utf8(text::decode(&self.bytes(path)?)).or_else(|error| {
            let lossy = String::from_utf8_lossy(error.as_bytes());
            if self.syntax == Syntax::C
                && !squeeze::braced(&lossy, Dialect::C).contains(char::REPLACEMENT_CHARACTER)
            {
                return Ok(lossy.into_owned());
            }
            let line = text::line_at(error.as_bytes(), error.utf8_error().valid_up_to());
            Err(fault_at(path, line, "this is not UTF-8 or UTF-16").help("save the file as UTF-8"))
        })
    }

    pub fn into_paths(mut self) -> Vec<PathBuf> {
        let mut seen = BTreeSet::new();
        self.read.retain(|path| seen.insert(path.clone()));
        self.read
    }
}

/// The same for every path to one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

pub fn fault_at(path: &Path, line: usize, fault: &str) -> Error {
    let (path, fault) = (paths::absolute(path), text::escape::line(fault.as_bytes()));
    Error::new(format!("{}:{line}: {fault}", paths::shown(&path)))
}
