//! CRLF to LF, on a stream.

use std::io::{self, Read};

/// Reads `source` with each CRLF as LF. A carriage return anywhere else stays.
pub struct LineFeeds<R> {
    source: R,
    /// A byte already taken from the source, to see what followed a carriage return.
    ahead: Option<u8>,
}

impl<R: Read> LineFeeds<R> {
    pub fn new(source: R) -> Self {
        Self { source, ahead: None }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        let mut length = 0;
        if let Some(byte) = self.ahead.take() {
            *first = byte;
            length = 1;
        }
        length += self.source.read(&mut buffer[length..])?;
        let length = drop_returns(&mut buffer[..length]);
        if let Some(last @ b'\r') = buffer[..length].last_mut() {
            match next_byte(&mut self.source)? {
                Some(b'\n') => *last = b'\n',
                other => self.ahead = other,
            }
        }
        Ok(length)
    }
}

fn next_byte(source: &mut impl Read) -> io::Result<Option<u8>> {
    let mut byte = [0];
    Ok((source.read(&mut byte)? == 1).then_some(byte[0]))
}

/// Closes up the CR of each CRLF, and returns the new length.
fn drop_returns(bytes: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return bytes.len() };
    // Lines of numbers are too short for a search per line to pay, so this loop has no branch.
    let (mut kept, mut index, mut byte) = (first, first + 1, b'\r');
    while index < bytes.len() {
        let next = bytes[index];
        bytes[kept] = byte;
        kept += ((byte != b'\r') | (next != b'\n')) as usize;
        (index, byte) = (index + 1, next);
    }
    bytes[kept] = byte;
    kept + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_text_is_converted_alike_through_every_buffer_size() {
        for code in 0..3_usize.pow(7) {
            let text: String =
                (0..7).map(|at| ['a', '\r', '\n'][code / 3_usize.pow(at) % 3]).collect();
            for size in 1..=8 {
                let mut reader = LineFeeds::new(text.as_bytes());
                let (mut buffer, mut read) = (vec![0; size], Vec::<u8>::new());
                while let length @ 1.. = reader.read(&mut buffer).unwrap() {
                    read.extend(&buffer[..length]);
                }
                assert_eq!(read, text.replace("\r\n", "\n").as_bytes(), "{text:?} by {size}");
            }
        }
    }
}
