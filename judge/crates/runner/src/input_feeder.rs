//! Copies a file into a program's standard input, and keeps the pipe open afterwards.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use crate::system::{Interest, pipes};

pub struct InputFeeder {
    file: BufReader<File>,
    pipe: File,
    is_done: bool,
}

impl InputFeeder {
    /// Returns the feeder, and the end of its pipe that the program reads.
    pub fn new(file: File) -> io::Result<(Self, File)> {
        let (reader, writer) = pipes::create()?;
        pipes::set_nonblocking(&writer)?;
        let file = BufReader::with_capacity(pipes::CAPACITY as usize, file);
        Ok((Self { file, pipe: writer, is_done: false }, reader))
    }

    pub fn interest(&self) -> Option<Interest<'_>> {
        if self.is_done { None } else { Some(Interest::writable(&self.pipe)) }
    }

    /// Writes as much as the pipe takes without blocking.
    pub fn write_more(&mut self) -> io::Result<()> {
        match pipes::write(&self.pipe, self.file.fill_buf()?) {
            Ok(length @ 1..) => self.file.consume(length),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            // Either the file has ended, or the program has closed its input.
            Ok(0) | Err(_) => self.is_done = true,
        }
        Ok(())
    }
}
