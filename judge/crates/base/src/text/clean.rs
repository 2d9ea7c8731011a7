//! Reads text clean: as UTF-8 with LF line endings, a final newline and no byte-order mark.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::line_ends::CrlfToLf;

/// How many bytes at a file's start decide its encoding.
const HEAD: usize = 64;

/// Returns a reader of the clean text of `file`, which must be positioned at its start.
pub fn open(mut file: File) -> io::Result<Box<dyn Read>> {
    let mut head = [0; HEAD];
    let length = file.read(&mut head)?;
    file.rewind()?;
    Ok(clean(&head[..length], file))
}

/// Opens a case's input or answer. The text is made clean unless `raw` is set.
pub fn open_case_file(path: &Path, raw: bool) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    if raw { Ok(Box::new(file)) } else { open(file) }
}

/// Returns the clean text of `bytes`.
pub fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len() + 1);
    clean(&bytes[..bytes.len().min(HEAD)], bytes)
        .read_to_end(&mut text)
        .expect("reading from memory cannot fail");
    text
}

/// Whether [`open`] would give the file's own bytes. The file is left at its start.
pub fn is_clean(mut file: &File, buffer: &mut [u8]) -> io::Result<bool> {
    let is_clean = reads_clean(file, buffer)?;
    file.rewind()?;
    Ok(is_clean)
}

fn reads_clean(mut file: &File, buffer: &mut [u8]) -> io::Result<bool> {
    let mut offset = 0;
    let mut last = b'\n';
    loop {
        let length = file.read(buffer)?;
        let block = &buffer[..length];
        let Some(&end) = block.last() else { return Ok(last == b'\n') };
        let is_encoded = offset == 0 && encoding(&block[..length.min(HEAD)]).is_some();
        if is_encoded || memchr::memchr(b'\r', block).is_some() {
            return Ok(false);
        }
        offset += length as u64;
        last = end;
    }
}

fn clean<'a>(head: &[u8], source: impl Read + 'a) -> Box<dyn Read + 'a> {
    let Some(encoding) = encoding(head) else {
        return Box::new(FinalNewline::new(CrlfToLf::new(source)));
    };
    // UTF-8 needs no decoder, which would replace any invalid bytes.
    let utf16 = if encoding == encoding_rs::UTF_8 { None } else { Some(encoding) };
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(utf16).utf8_passthru(true).strip_bom(true);
    Box::new(FinalNewline::new(CrlfToLf::new(decoder.build(source))))
}

/// The encoding that a byte-order mark names, or UTF-16 for ASCII text with every other byte zero.
fn encoding(head: &[u8]) -> Option<&'static Encoding> {
    let (units, rest) = head.as_chunks::<2>();
    let is_ascii = |unit: fn([u8; 2]) -> u16| {
        let is_text = |&pair| matches!(unit(pair), 0x09 | 0x0a | 0x0d | 0x20..0x7f);
        !units.is_empty() && rest.is_empty() && units.iter().all(is_text)
    };
    match Encoding::for_bom(head) {
        Some((encoding, _)) => Some(encoding),
        None if is_ascii(u16::from_le_bytes) => Some(UTF_16LE),
        None if is_ascii(u16::from_be_bytes) => Some(UTF_16BE),
        None => None,
    }
}

/// A reader that adds a line feed to its source, unless the source is empty or ends with one.
struct FinalNewline<R> {
    source: R,
    last: u8,
}

impl<R> FinalNewline<R> {
    fn new(source: R) -> Self {
        Self { source, last: b'\n' }
    }
}

impl<R: Read> Read for FinalNewline<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.source.read(buffer)?;
        if length == 0 && self.last != b'\n' && !buffer.is_empty() {
            buffer[0] = b'\n';
            length = 1;
        }
        self.last = buffer[..length].last().copied().unwrap_or(self.last);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    fn file_is_clean(bytes: &[u8]) -> bool {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        file.rewind().unwrap();
        is_clean(&file, &mut [0; HEAD]).unwrap()
    }

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        for saved in [
            b"1 2 \n3".to_vec(),
            b"1 2 \r\n3\r\n".to_vec(),
            b"\xef\xbb\xbf1 2 \r\n3".to_vec(),
            utf16("\u{feff}1 2 \r\n3\r\n", u16::to_le_bytes),
            utf16("\u{feff}1 2 \n3", u16::to_be_bytes),
            utf16("1 2 \r\n3", u16::to_le_bytes),
            utf16("1 2 \n3\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&saved), b"1 2 \n3\n", "{saved:?}");
            assert!(!file_is_clean(&saved), "{saved:?}");
        }
    }

    #[test]
    fn clean_text_and_other_encodings_are_left_alone() {
        for text in [&b""[..], b"\n", b"caf\xe9\n", b"\0\0\x01\n", &[b'\n'; 1000]] {
            assert_eq!(decode(text), text);
            assert!(file_is_clean(text));
        }
    }

    #[test]
    fn a_byte_order_mark_alone_is_an_empty_file() {
        assert_eq!(decode(b"\xef\xbb\xbf"), b"");
        assert_eq!(decode(b"\xff\xfe"), b"");
    }
}
