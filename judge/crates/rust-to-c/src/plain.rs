//! The plain form, which the site's assembler decodes: no system call, and no writable code.
//!
//! A segment is a stream of bits, six to a character. An item of the stream is a byte, or a fixup:
//! 32 bits of offset, one that is set for a pointer, and two of region. A `$` says that the next
//! item to be completed is a fixup.

use super::c_text;
use super::link::{Fixup, Image, Segment};
use super::piece::Kind;

/// Each can be part of an assembler symbol's name.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";

pub fn emit(image: &Image) -> String {
    let lines = |segment, from| c_text::literals(&encode(segment, from), "judge_bits ", "\\n");
    c_text::fill(
        include_str!("../templates/plain.c"),
        &[
            ("ALPHABET", &ALPHABET),
            ("ALIGNMENT", &image.alignment),
            ("LOCALS", &image.locals.max(1)),
            ("ZEROS", &image.zeros.max(1)),
            ("IMPORTS", &c_text::import_table(&image.imports)),
            ("DATA", &lines(&image.data, 8 * image.imports.len())),
            ("CODE", &lines(&image.code, 0)),
        ],
    )
}

/// The text of `segment`, from the offset `at` on.
fn encode(segment: &Segment, mut at: usize) -> Vec<u8> {
    let mut stream = Stream::default();
    for fixup in &segment.fixups {
        stream.push_bytes(&segment.bytes[at..fixup.at]);
        stream.push_fixup(fixup);
        at = fixup.at + fixup.kind.width();
    }
    stream.push_bytes(&segment.bytes[at..]);
    stream.push(0, (6 - stream.count) % 6);
    stream.text
}

#[derive(Default)]
struct Stream {
    text: Vec<u8>,
    /// Its lowest `count` bits are not written yet.
    bits: u64,
    count: u32,
}

impl Stream {
    fn push_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.push(byte.into(), 8));
    }

    fn push_fixup(&mut self, Fixup { kind, target, .. }: &Fixup) {
        // The item before may end in the character that this one starts in.
        let mark = self.text.len() + usize::from(self.count > 0);
        self.push((target.offset as u32).into(), 32);
        self.push((*kind == Kind::Pointer).into(), 1);
        self.push(target.region as u64, 2);
        self.text.insert(mark, b'$');
    }

    fn push(&mut self, value: u64, width: u32) {
        self.bits = self.bits << width | value;
        self.count += width;
        while self.count >= 6 {
            self.count -= 6;
            self.text.push(ALPHABET.as_bytes()[(self.bits >> self.count & 63) as usize]);
        }
    }
}
