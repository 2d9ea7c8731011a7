//! Converts CRLF line endings to LF while a stream is read.

use std::io::{self, Read};

/// A reader that gives each CRLF of its source as LF. Any other carriage return is kept.
pub struct CrlfToLf<R> {
    source: R,
    /// A byte that was read early, to see whether a carriage return began a CRLF.
    lookahead: Option<u8>,
}

impl<R: Read> CrlfToLf<R> {
    pub fn new(source: R) -> Self {
        Self { source, lookahead: None }
    }
}

impl<R: Read> Read for CrlfToLf<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        let mut length = 0;
        if let Some(byte) = self.lookahead.take() {
            *first = byte;
            length = 1;
        }
        length += self.source.read(&mut buffer[length..])?;
        let length = remove_carriage_returns(&mut buffer[..length]);
        if let Some(last @ b'\r') = buffer[..length].last_mut() {
            match next_byte(&mut self.source)? {
                Some(b'\n') => *last = b'\n',
                other => self.lookahead = other,
            }
        }
        Ok(length)
    }
}

fn next_byte(source: &mut impl Read) -> io::Result<Option<u8>> {
    let mut byte = [0];
    Ok(if source.read(&mut byte)? == 1 { Some(byte[0]) } else { None })
}

/// Removes the CR of each CRLF in place, and returns the new length.
fn remove_carriage_returns(bytes: &mut [u8]) -> usize {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return bytes.len() };
    // Lines of numbers are too short for a search per line to pay, so this loop has no branch.
    let mut kept = first;
    let mut index = first + 1;
    let mut byte = b'\r';
    while index < bytes.len() {
        let next = bytes[index];
        bytes[kept] = byte;
        kept += ((byte != b'\r') | (next != b'\n')) as usize;
        index += 1;
        byte = next;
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
                let mut reader = CrlfToLf::new(text.as_bytes());
                let mut buffer = vec![0; size];
                let mut read = Vec::<u8>::new();
                while let length @ 1.. = reader.read(&mut buffer).unwrap() {
                    read.extend(&buffer[..length]);
                }
                assert_eq!(read, text.replace("\r\n", "\n").as_bytes(), "{text:?} by {size}");
            }
        }
    }
}
