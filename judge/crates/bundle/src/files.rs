//! Reads the files of one bundle, within limits that stop runaway inclusion.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use base::error::{Error, Result};
use base::paths::RealPath;
use base::units::Bytes;
use base::{escape, paths, text};

use crate::minify::c_like;
use crate::syntax::language::Syntax;
use crate::syntax::lexer::Dialect;

pub const MAX_TOTAL_SIZE: Bytes = Bytes::mib(16);
const MAX_READS: usize = 20_000;
/// How deep files may include each other.
pub const MAX_DEPTH: usize = 100;

pub struct Files {
    syntax: Syntax,
    /// The path of every read so far, with repeats.
    read: Vec<PathBuf>,
    size: u64,
}

impl Files {
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, read: Vec::new(), size: 0 }
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = text::read_limited(path, MAX_TOTAL_SIZE)?;
        self.size += bytes.len() as u64;
        self.read.push(paths::absolute(path));
        if self.size > MAX_TOTAL_SIZE.0 || self.read.len() > MAX_READS {
            let limit = format!("the limit of {MAX_TOTAL_SIZE} or {MAX_READS} inclusions");
            return Err(Error::at(path, format!("this file takes the bundle past {limit}")));
        }
        Ok(bytes)
    }

    /// Reads a file's clean text. Invalid UTF-8 is tolerated only in the comments of C and C++.
    pub fn text(&mut self, path: &Path) -> Result<String> {
        let error = match String::from_utf8(text::decode(&self.bytes(path)?)) {
            Ok(text) => return Ok(text),
            Err(error) => error,
        };
        let lossy = String::from_utf8_lossy(error.as_bytes());
        if self.syntax == Syntax::C
            && !c_like::minify(&lossy, Dialect::C).contains(char::REPLACEMENT_CHARACTER)
        {
            return Ok(lossy.into_owned());
        }
        let line = text::line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        Err(error_at(path, line, "this is not UTF-8 or UTF-16").help("save the file as UTF-8"))
    }

    /// How many different files were read.
    pub fn count(&self) -> usize {
        BTreeSet::from_iter(&self.read).len()
    }

    /// The files that were read, each once, in the order of their first reads.
    pub fn into_paths(mut self) -> Vec<PathBuf> {
        let mut seen = BTreeSet::new();
        self.read.retain(|path| seen.insert(path.clone()));
        self.read
    }
}

/// A path that is the same for every way of naming one file.
pub fn canonical(path: &Path) -> PathBuf {
    path.real_path().unwrap_or_else(|_| path.to_owned())
}

/// Makes an error about one line of a file.
pub fn error_at(path: &Path, line: usize, message: &str) -> Error {
    let path = paths::display_path(&paths::absolute(path));
    let message = escape::line(message.as_bytes());
    Error::new(format!("{path}:{line}: {message}"))
}
