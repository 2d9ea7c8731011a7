//! Bytes to be read again: in memory while they are few, and in a file after that.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::BLOCK;

const IN_MEMORY: usize = 4 * BLOCK;

pub struct Spool {
    path: PathBuf,
    file: Option<File>,
    written: u64,
    /// What follows the file's bytes.
    tail: Vec<u8>,
}

impl Spool {
    /// An empty spool, which creates the file at `path` only if it needs one.
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, written: 0, tail: Vec::new() }
    }

    pub fn clear(&mut self) {
        // Truncating it instead would make ext4 write its next contents to the disk on closing.
        if self.file.take().is_some() {
            _ = std::fs::remove_file(&self.path);
        }
        self.written = 0;
        self.tail.clear();
    }

    pub fn len(&self) -> u64 {
        self.written + self.tail.len() as u64
    }

    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.file.is_none() && self.tail.len() + bytes.len() <= IN_MEMORY {
            self.tail.extend_from_slice(bytes);
            return Ok(());
        }
        self.spill()?.write_all(bytes)?;
        self.written += bytes.len() as u64;
        Ok(())
    }

    /// Appends all that `source` gives, by way of `buffer`.
    pub fn fill(&mut self, mut source: impl Read, buffer: &mut [u8]) -> io::Result<()> {
        while let length @ 1.. = source.read(buffer)? {
            self.push(&buffer[..length])?;
        }
        Ok(())
    }

    pub fn read_from(&self, offset: u64) -> io::Result<Box<dyn Read + '_>> {
        if self.file.is_none() {
            return Ok(Box::new(&self.tail[offset as usize..]));
        }
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Box::new(file))
    }

    /// A file that holds it all, until the next change.
    pub fn as_file(&mut self) -> io::Result<&Path> {
        self.spill()?;
        Ok(&self.path)
    }

    fn spill(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => self.file.insert(file),
            None => self.file.insert(File::create(&self.path)?),
        };
        file.write_all(&self.tail)?;
        self.written += self.tail.len() as u64;
        self.tail.clear();
        Ok(file)
    }
}
