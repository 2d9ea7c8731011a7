//! Writes the plain form, which the site's assembler decodes. It needs no system call at start-up,
//! and no writable code.
//!
//! A segment is written as a stream of bits, six to a character. Each item of the stream is a byte
//! or a fixup. A fixup has 32 bits for the offset, one bit that is set for a pointer, and two bits
//! for the region. A `$` says that the next item to be completed is a fixup.

use crate::c_text;
use crate::image::{Fixup, Image, Segment};
use crate::piece::RelocationKind;

/// The 64 digits. Each is valid in an assembler symbol, which is how the template looks it up.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";

pub fn emit(image: &Image) -> String {
    let lines = |segment, from| c_text::literals(&encode(segment, from), "judge_bits ", "\\n");
    c_text::fill(
        include_str!("../templates/plain.c"),
        &[
            ("ALPHABET", &ALPHABET),
            ("ALIGNMENT", &image.alignment),
            ("LOCALS", &image.thread_locals_size.max(1)),
            ("ZEROS", &image.zeros_size.max(1)),
            ("IMPORTS", &c_text::import_table(&image.imports)),
            ("DATA", &lines(&image.data, 8 * image.imports.len())),
            ("CODE", &lines(&image.code, 0)),
        ],
    )
}

/// Encodes `segment` from the offset `at` on.
fn encode(segment: &Segment, mut at: usize) -> Vec<u8> {
    let mut writer = BitWriter::default();
    for fixup in &segment.fixups {
        writer.push_bytes(&segment.bytes[at..fixup.at]);
        writer.push_fixup(fixup);
        at = fixup.at + fixup.kind.width();
    }
    writer.push_bytes(&segment.bytes[at..]);
    writer.push(0, (6 - writer.count) % 6);
    writer.text
}

#[derive(Default)]
struct BitWriter {
    text: Vec<u8>,
    /// The lowest `count` bits of this have not been written yet.
    bits: u64,
    count: u32,
}

impl BitWriter {
    fn push_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.push(byte.into(), 8);
        }
    }

    fn push_fixup(&mut self, Fixup { kind, target, .. }: &Fixup) {
        // The previous item may end in the character that this one starts in, so the `$` follows
        // that.
        let marker_offset = self.text.len() + usize::from(self.count > 0);
        self.push((target.offset as u32).into(), 32);
        self.push((*kind == RelocationKind::Pointer).into(), 1);
        self.push(target.region as u64, 2);
        self.text.insert(marker_offset, b'$');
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
