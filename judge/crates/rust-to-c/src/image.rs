//! The linked program, from which either form of C is written.

use crate::piece::RelocationKind;

pub const PAGE_SIZE: usize = 4096;

/// A part of the program that the site's linker may put anywhere. The numbers must match those in
/// `templates/plain.c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Code = 0,
    Data = 1,
    Zeros = 2,
    ThreadLocals = 3,
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub region: Region,
    pub offset: i64,
}

/// A field that cannot be filled until the regions have addresses.
#[derive(Clone, Copy, Debug)]
pub struct Fixup {
    /// The field's offset in its segment.
    pub at: usize,
    pub kind: RelocationKind,
    pub target: Address,
}

#[derive(Debug, Default)]
pub struct Segment {
    pub bytes: Vec<u8>,
    /// The fixups, sorted by offset.
    pub fixups: Vec<Fixup>,
}

#[derive(Debug, Default)]
pub struct Image {
    /// The code starts with the entry point, and ends with the constants.
    pub code: Segment,
    /// How many bytes of `code` come before the constants.
    pub instructions_size: usize,
    /// The data starts with room for the address of each import.
    pub data: Segment,
    pub imports: Vec<String>,
    pub zeros_size: usize,
    pub thread_locals_size: usize,
    /// The alignment that every region needs.
    pub alignment: usize,
}

/// Pads `bytes` to `alignment`, appends `more`, and returns the offset of `more`.
pub fn append(bytes: &mut Vec<u8>, alignment: usize, more: &[u8]) -> usize {
    let offset = bytes.len().next_multiple_of(alignment);
    bytes.resize(offset, 0);
    bytes.extend(more);
    offset
}
