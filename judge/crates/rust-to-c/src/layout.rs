//! Gives each piece an address in the image, and resolves the relocations between the pieces.

use std::collections::HashMap;

use base::error::{Error, Result};

use crate::image::{Address, Fixup, Image, PAGE_SIZE, Region, append};
use crate::optimised::Optimised;
use crate::piece::{Piece, PieceKind, Relocation, RelocationKind, Target};

/// The image and the site's own code must all be within a signed 32-bit distance of each other.
const MAX_IMAGE_SIZE: usize = 0x7000_0000;

/// The instruction `jmp *distance(%rip)`. Calls of an import go through one of these stubs.
const STUB: [u8; 6] = [0xff, 0x25, 0, 0, 0, 0];

/// The order in which the kinds of pieces are laid out.
const ORDER: [PieceKind; 6] = [
    PieceKind::Instructions,
    PieceKind::Constants,
    PieceKind::Data,
    PieceKind::ThreadLocals,
    PieceKind::ZeroedThreadLocals,
    PieceKind::Zeros,
];

/// Lays out those of `pieces` whose indices are in `kept`. The entry point's index must be first,
/// and `imports` must be sorted.
pub fn lay_out(
    pieces: &[Piece],
    kept: &[usize],
    imports: Vec<String>,
    optimised: Optimised,
) -> Result<Image> {
    let alignment = kept.iter().map(|&index| pieces[index].alignment).fold(16, usize::max);
    let mut layout = Layout::new(Image { imports, alignment, ..Image::default() });
    for kind in ORDER {
        layout.begin(kind);
        for &index in kept.iter().filter(|&&index| pieces[index].kind == kind) {
            layout.place(index, &pieces[index], optimised);
        }
    }
    let Image { code, data, zeros_size, thread_locals_size, .. } = &layout.image;
    if alignment > PAGE_SIZE
        || code.bytes.len() + data.bytes.len() + zeros_size + thread_locals_size > MAX_IMAGE_SIZE
    {
        let error = Error::new("its statics are too large, or aligned to more than a page");
        return Err(error.help("allocate them when the program runs, as with `vec!`"));
    }
    layout.fill_tables();
    for &index in kept {
        for relocation in &pieces[index].relocations {
            layout.resolve(layout.addresses[&index], relocation);
        }
    }
    let mut image = layout.image;
    image.code.fixups.sort_by_key(|fixup| fixup.at);
    image.data.fixups.sort_by_key(|fixup| fixup.at);
    Ok(image)
}

struct Layout {
    image: Image,
    /// The address of each piece, by its index.
    addresses: HashMap<usize, Address>,
    /// The offset in the code of the imports' stubs.
    stubs: usize,
    /// The offset in the data of the initial values of thread-local variables.
    initial_values: usize,
}

impl Layout {
    fn new(mut image: Image) -> Self {
        const TEMPLATE_SIZE: usize = 24;
        image.data.bytes.resize(8 * image.imports.len() + TEMPLATE_SIZE, 0);
        Self { image, addresses: HashMap::new(), stubs: 0, initial_values: 0 }
    }

    /// The offset in the data of the `Template` that `runtime/locals.rs` reads.
    fn template_offset(&self) -> usize {
        8 * self.image.imports.len()
    }

    /// Does what must come before the first piece of `kind`.
    fn begin(&mut self, kind: PieceKind) {
        let Image { code, instructions_size, data, imports, thread_locals_size, alignment, .. } =
            &mut self.image;
        match kind {
            PieceKind::Constants => {
                self.stubs = code.bytes.len();
                code.bytes.extend(STUB.repeat(imports.len()));
                *instructions_size = code.bytes.len();
            }
            PieceKind::ThreadLocals => {
                self.initial_values = append(&mut data.bytes, *alignment, &[])
            }
            PieceKind::ZeroedThreadLocals => {
                *thread_locals_size = data.bytes.len() - self.initial_values
            }
            _ => {}
        }
    }

    fn place(&mut self, index: usize, piece: &Piece, optimised: Optimised) {
        let Image { code, data, zeros_size, thread_locals_size, .. } = &mut self.image;
        // Functions run correctly at any address, so aligning them is only for speed.
        let is_unaligned =
            optimised != Optimised::ForSpeed && piece.kind == PieceKind::Instructions;
        let alignment = if is_unaligned { 1 } else { piece.alignment };
        let reserve = |size: &mut usize| {
            *size = size.next_multiple_of(alignment) + piece.size;
            *size - piece.size
        };
        let (region, offset) = match piece.kind {
            PieceKind::Instructions | PieceKind::Constants => {
                (Region::Code, append(&mut code.bytes, alignment, &piece.bytes))
            }
            PieceKind::Data | PieceKind::ThreadLocals => {
                (Region::Data, append(&mut data.bytes, alignment, &piece.bytes))
            }
            PieceKind::ZeroedThreadLocals => (Region::ThreadLocals, reserve(thread_locals_size)),
            PieceKind::Zeros => (Region::Zeros, reserve(zeros_size)),
        };
        self.addresses.insert(index, Address { region, offset: offset as i64 });
    }

    /// Points each import's stub at the import's address, and writes the thread-locals' template.
    fn fill_tables(&mut self) {
        let in_data = |offset| Address { region: Region::Data, offset };
        let template = self.template_offset();
        let Image { code, data, imports, thread_locals_size, .. } = &mut self.image;
        code.fixups.extend((0..imports.len()).map(|import| Fixup {
            at: self.stubs + import * STUB.len() + 2,
            kind: RelocationKind::Relative,
            target: in_data(8 * import as i64 - 4),
        }));
        let sizes = [*thread_locals_size, data.bytes.len() - self.initial_values];
        let sizes = sizes.map(|size| (size as u64).to_le_bytes());
        data.bytes[template..][..16].copy_from_slice(sizes.as_flattened());
        let target = in_data(self.initial_values as i64);
        data.fixups.push(Fixup { at: template + 16, kind: RelocationKind::Pointer, target });
    }

    /// Fills in a field of the piece at `piece`, or leaves a fixup for it.
    fn resolve(&mut self, piece: Address, Relocation { at, kind, target, addend }: &Relocation) {
        let address = |region, offset: usize| Address { region, offset: offset as i64 };
        let import = |name| self.image.imports.partition_point(|other| other < name);
        let mut target = match target {
            Target::Piece { index, offset } => {
                let start = self.addresses[index];
                Address { offset: start.offset + *offset as i64, ..start }
            }
            Target::Import(name) => address(Region::Code, self.stubs + import(name) * STUB.len()),
            Target::ImportSlot(name) => address(Region::Data, 8 * import(name)),
            Target::ThreadLocals => address(Region::ThreadLocals, 0),
            Target::ThreadLocalsTemplate => address(Region::Data, self.template_offset()),
        };
        target.offset += addend;
        if *kind == RelocationKind::ThreadLocal && target.region == Region::Data {
            target.region = Region::ThreadLocals;
            target.offset -= self.initial_values as i64;
        }

        let at = piece.offset as usize + at;
        let Image { code, data, .. } = &mut self.image;
        let segment = if piece.region == Region::Code { code } else { data };
        if *kind == RelocationKind::Relative && target.region == piece.region {
            let distance = (target.offset - at as i64) as i32;
            segment.bytes[at..][..4].copy_from_slice(&distance.to_le_bytes());
        } else {
            segment.fixups.push(Fixup { at, kind: *kind, target });
        }
    }
}
