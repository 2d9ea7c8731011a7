//! A file that is written over for each run, which costs far less than making another.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;

use base::error::{Context, Result};
use runner::ScratchRoot;

/// No sandboxed solution can open this file.
pub struct ScratchFile {
    pub path: PathBuf,
    file: File,
    length: usize,
}

impl ScratchFile {
    pub fn new(root: &ScratchRoot) -> Result<Self> {
        let path = root.new_path();
        Ok(Self { file: File::create(&path).doing_to("create", &path)?, path, length: 0 })
    }

    pub fn write(&mut self, text: &[u8]) -> Result<()> {
        let was_longer = self.length > text.len();
        // A write that fails leaves the length unknown, so the next one must truncate the file.
        self.length = usize::MAX;
        self.file
            .rewind()
            .and_then(|()| self.file.write_all(text))
            .doing_to("write", &self.path)?;
        if was_longer {
            self.file.set_len(text.len() as u64).doing_to("write", &self.path)?;
        }
        self.length = text.len();
        Ok(())
    }
}
