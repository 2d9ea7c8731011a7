//! A byte buffer that moves from memory to a file when it grows large.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// How many bytes of a stream are handled at a time.
pub const BLOCK_SIZE: usize = 128 << 10;

const MEMORY_LIMIT: usize = 4 * BLOCK_SIZE;

/// Bytes that can be appended to, and read again from any offset.
pub struct Spool {
    path: PathBuf,
    file: Option<File>,
    written: u64,
    /// The bytes that are still in memory. This is empty once there is a file.
    buffered: Vec<u8>,
}

impl Spool {
    /// Makes an empty spool, which creates the file at `path` only if it needs one.
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, written: 0, buffered: Vec::new() }
    }

    pub fn clear(&mut self) {
        // The file is removed because ext4 flushes a truncated file to the disk when it is closed.
        if self.file.take().is_some() {
            _ = std::fs::remove_file(&self.path);
        }
        self.written = 0;
        self.buffered.clear();
    }

    pub fn len(&self) -> u64 {
        self.written + self.buffered.len() as u64
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn push(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.file.is_none() && self.buffered.len() + bytes.len() <= MEMORY_LIMIT {
            self.buffered.extend_from_slice(bytes);
            return Ok(());
        }
        self.spill()?.write_all(bytes)?;
        self.written += bytes.len() as u64;
        Ok(())
    }

    /// Appends the rest of `source`, copying it through `buffer`.
    pub fn fill(&mut self, mut source: impl Read, buffer: &mut [u8]) -> io::Result<()> {
        while let length @ 1.. = source.read(buffer)? {
            self.push(&buffer[..length])?;
        }
        Ok(())
    }

    pub fn read_from(&self, offset: u64) -> io::Result<Box<dyn Read + '_>> {
        if self.file.is_none() {
            return Ok(Box::new(&self.buffered[offset as usize..]));
        }
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        Ok(Box::new(file))
    }

    /// Returns the path of a file that holds all the bytes. It is valid until the spool changes.
    pub fn as_file(&mut self) -> io::Result<&Path> {
        self.spill()?;
        Ok(&self.path)
    }

    /// Moves the bytes from memory to the file, and creates the file if there is none.
    fn spill(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => self.file.insert(file),
            None => self.file.insert(File::create(&self.path)?),
        };
        file.write_all(&self.buffered)?;
        self.written += self.buffered.len() as u64;
        self.buffered.clear();
        Ok(file)
    }
}
