//! A buffered reader that knows its offset in the stream.

use std::io::{self, Read};

pub struct Cursor<R> {
    source: R,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[at..end]`.
    at: usize,
    end: usize,
    /// The offset in the stream of the buffer's first byte.
    buffer_offset: u64,
}

impl<R: Read> Cursor<R> {
    /// Tests use a buffer that their short texts overflow.
    const SIZE: usize = if cfg!(test) { 19 } else { 32 << 10 };

    pub fn new(source: R) -> Self {
        Self { source, buffer: vec![0; Self::SIZE], at: 0, end: 0, buffer_offset: 0 }
    }

    #[inline]
    pub fn offset(&self) -> u64 {
        self.buffer_offset + self.at as u64
    }

    /// Returns the next bytes without consuming them. The slice is empty only at the stream's end.
    #[inline(always)]
    pub fn peek(&mut self) -> io::Result<&[u8]> {
        if self.at == self.end {
            self.buffer_offset += self.end as u64;
            self.end = self.source.read(&mut self.buffer)?;
            self.at = 0;
        }
        Ok(&self.buffer[self.at..self.end])
    }

    /// Consumes `length` of the bytes that [`Self::peek`] returned.
    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.at += length;
    }

    /// Consumes bytes while `is_skipped` holds, and returns the next byte without consuming it.
    #[inline]
    pub fn skip_while(&mut self, mut is_skipped: impl FnMut(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.peek()?.first() {
                Some(&byte) if is_skipped(byte) => self.at += 1,
                next => return Ok(next.copied()),
            }
        }
    }
}
