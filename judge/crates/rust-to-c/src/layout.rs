//! Keeps the pieces that the entry point can reach, and lays them out as an image.

use std::collections::{BTreeSet, HashMap};

use base::error::{Error, Result};

use super::imports;
use super::piece::{Class, Kind, Piece, Pieces, Reference, Target};

pub const PAGE: usize = 4096;

/// With the site's own code beside it, everything must be within reach of a 32-bit distance.
const LARGEST_IMAGE: usize = 0x7000_0000;

/// `jmp *distance(%rip)`
const JUMP: [u8; 6] = [0xff, 0x25, 0, 0, 0, 0];

/// The parts of a program, which the site's linker may put anywhere. The numbers are in `plain.c` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Code = 0,
    Data = 1,
    Zeros = 2,
    Locals = 3,
}

#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub region: Region,
    pub offset: i64,
}

/// A field that cannot be filled until the regions have their places.
#[derive(Clone, Copy, Debug)]
pub struct Fixup {
    pub at: usize,
    pub kind: Kind,
    pub target: Address,
}

#[derive(Debug, Default)]
pub struct Segment {
    pub bytes: Vec<u8>,
    /// In the order of their places.
    pub fixups: Vec<Fixup>,
}

#[derive(Debug, Default)]
pub struct Image {
    /// Starts with the entry point, and ends with the constants.
    pub code: Segment,
    /// How many bytes of `code` come before the constants.
    pub instructions: usize,
    /// Starts with room for the address of each import.
    pub data: Segment,
    pub imports: Vec<String>,
    pub zeros: usize,
    pub locals: usize,
    /// What every region must be aligned to.
    pub alignment: usize,
}

/// With `is_tight`, functions are not aligned.
pub fn link(pieces: &Pieces, is_tight: bool) -> Result<Image> {
    let (kept, imports) = reach(pieces)?;
    imports::check(&imports)?;
    let alignment = kept.iter().map(|&index| pieces.all[index].alignment).fold(16, usize::max);
    let mut layout = Layout::new(Image { imports, alignment, ..Image::default() });
    for class in CLASSES {
        layout.open(class);
        for &index in kept.iter().filter(|&&index| pieces.all[index].class == class) {
            layout.place(index, &pieces.all[index], is_tight);
        }
    }
    let Image { code, data, zeros, locals, .. } = &layout.image;
    if alignment > PAGE || code.bytes.len() + data.bytes.len() + zeros + locals > LARGEST_IMAGE {
        let error = Error::new("its statics are too large, or aligned to more than a page");
        return Err(error.help("allocate them when the program runs, as with `vec!`"));
    }
    layout.fill_tables();
    for index in kept {
        for reference in &pieces.all[index].references {
            layout.resolve(layout.places[&index], reference);
        }
    }
    let mut image = layout.image;
    image.code.fixups.sort_by_key(|fixup| fixup.at);
    image.data.fixups.sort_by_key(|fixup| fixup.at);
    Ok(image)
}

const CLASSES: [Class; 6] = {
    use Class::*;
    [Instructions, Constants, Data, Locals, ZeroedLocals, Zeros]
};

/// The pieces that are needed, the entry point's first, and the imports in order of name.
fn reach(Pieces { all, entry }: &Pieces) -> Result<(Vec<usize>, Vec<String>)> {
    let (mut seen, mut imports) = (BTreeSet::from([*entry]), BTreeSet::new());
    let mut waiting = vec![*entry];
    while let Some(index) = waiting.pop() {
        if let Some(flaw) = &all[index].flaw {
            return Err(Error::new(flaw));
        }
        for reference in &all[index].references {
            match &reference.target {
                Target::Piece { index, .. } if seen.insert(*index) => waiting.push(*index),
                Target::Import(name) => _ = imports.insert(name.clone()),
                _ => {}
            }
        }
    }
    seen.remove(entry);
    Ok(([*entry].into_iter().chain(seen).collect(), imports.into_iter().collect()))
}

struct Layout {
    image: Image,
    places: HashMap<usize, Address>,
    /// Where in the code the jumps to the imports start.
    jumps: usize,
    /// Where in the data the initial values of thread-local variables start.
    initial_values: usize,
}

impl Layout {
    fn new(mut image: Image) -> Self {
        const TEMPLATE_SIZE: usize = 24;
        image.data.bytes.resize(8 * image.imports.len() + TEMPLATE_SIZE, 0);
        Self { image, places: HashMap::new(), jumps: 0, initial_values: 0 }
    }

    fn template(&self) -> usize {
        8 * self.image.imports.len()
    }

    /// Does what must come before the first piece of `class`.
    fn open(&mut self, class: Class) {
        let Image { code, instructions, data, imports, locals, alignment, .. } = &mut self.image;
        match class {
            Class::Constants => {
                self.jumps = code.bytes.len();
                code.bytes.extend(JUMP.repeat(imports.len()));
                *instructions = code.bytes.len();
            }
            Class::Locals => self.initial_values = append(&mut data.bytes, *alignment, &[]),
            Class::ZeroedLocals => *locals = data.bytes.len() - self.initial_values,
            _ => {}
        }
    }

    fn place(&mut self, index: usize, piece: &Piece, is_tight: bool) {
        let Image { code, data, zeros, locals, .. } = &mut self.image;
        let alignment =
            if is_tight && piece.class == Class::Instructions { 1 } else { piece.alignment };
        let reserve = |size: &mut usize| {
            *size = size.next_multiple_of(alignment) + piece.size;
            *size - piece.size
        };
        let (region, offset) = match piece.class {
            Class::Instructions | Class::Constants => {
                (Region::Code, append(&mut code.bytes, alignment, &piece.bytes))
            }
            Class::Data | Class::Locals => {
                (Region::Data, append(&mut data.bytes, alignment, &piece.bytes))
            }
            Class::ZeroedLocals => (Region::Locals, reserve(locals)),
            Class::Zeros => (Region::Zeros, reserve(zeros)),
        };
        self.places.insert(index, Address { region, offset: offset as i64 });
    }

    /// Points each import's jump at its address, and writes the template of the thread-locals.
    fn fill_tables(&mut self) {
        let in_data = |offset| Address { region: Region::Data, offset };
        let template = self.template();
        let Image { code, data, imports, locals, .. } = &mut self.image;
        code.fixups.extend((0..imports.len()).map(|import| Fixup {
            at: self.jumps + import * JUMP.len() + 2,
            kind: Kind::Relative,
            target: in_data(8 * import as i64 - 4),
        }));
        let sizes = [*locals, data.bytes.len() - self.initial_values];
        let sizes = sizes.map(|size| (size as u64).to_le_bytes());
        data.bytes[template..][..16].copy_from_slice(sizes.as_flattened());
        let target = in_data(self.initial_values as i64);
        data.fixups.push(Fixup { at: template + 16, kind: Kind::Pointer, target });
    }

    /// Fills in a field of the piece at `piece`, or leaves a fixup for it.
    fn resolve(&mut self, piece: Address, Reference { at, kind, target, addend }: &Reference) {
        let address = |region, offset: usize| Address { region, offset: offset as i64 };
        let mut target = match target {
            Target::Piece { index, offset } => {
                let start = self.places[index];
                Address { offset: start.offset + *offset as i64, ..start }
            }
            Target::Import(name) => {
                let import = self.image.imports.partition_point(|other| other < name);
                address(Region::Code, self.jumps + import * JUMP.len())
            }
            Target::Locals => address(Region::Locals, 0),
            Target::LocalsTemplate => address(Region::Data, self.template()),
        };
        target.offset += addend;
        if *kind == Kind::Local && target.region == Region::Data {
            target.region = Region::Locals;
            target.offset -= self.initial_values as i64;
        }

        let at = piece.offset as usize + at;
        let Image { code, data, .. } = &mut self.image;
        let segment = if piece.region == Region::Code { code } else { data };
        if *kind == Kind::Relative && target.region == piece.region {
            let distance = (target.offset - at as i64) as i32;
            segment.bytes[at..][..4].copy_from_slice(&distance.to_le_bytes());
        } else {
            segment.fixups.push(Fixup { at, kind: *kind, target });
        }
    }
}

/// Returns the offset at which `more` was put.
pub fn append(bytes: &mut Vec<u8>, alignment: usize, more: &[u8]) -> usize {
    let offset = bytes.len().next_multiple_of(alignment);
    bytes.resize(offset, 0);
    bytes.extend(more);
    offset
}
