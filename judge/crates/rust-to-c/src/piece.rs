//! The linker's input: pieces of code and data, each of which is kept or dropped whole.

/// What a piece holds, which decides where it is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Instructions,
    Constants,
    Data,
    /// The initial values of thread-local variables.
    ThreadLocals,
    ZeroedThreadLocals,
    Zeros,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    pub alignment: usize,
    pub size: usize,
    /// The piece's contents. This is empty for the two kinds that hold only zeros.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// Why the piece cannot be linked. This is reported only if the piece is reachable.
    pub link_error: Option<String>,
}

impl Piece {
    pub fn new(kind: PieceKind, alignment: usize, bytes: Vec<u8>) -> Self {
        Self {
            kind,
            alignment,
            size: bytes.len(),
            bytes,
            relocations: Vec::new(),
            link_error: None,
        }
    }
}

/// A field of a piece that depends on where something else is put.
#[derive(Clone, Debug)]
pub struct Relocation {
    /// The field's offset in its piece.
    pub at: usize,
    pub kind: RelocationKind,
    pub target: Target,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelocationKind {
    /// The field holds the target's distance from the field, in 32 bits.
    Relative,
    /// The field holds the target's address, in 64 bits.
    Pointer,
    /// The field holds the target's distance from the thread pointer, in 32 bits.
    ThreadLocal,
}

impl RelocationKind {
    /// The field's size in bytes.
    pub fn width(self) -> usize {
        if self == Self::Pointer { 8 } else { 4 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Piece {
        index: usize,
        offset: usize,
    },
    /// A function that the object does not define.
    Import(String),
    /// The entry of the import table that holds the address of such a variable.
    ImportSlot(String),
    /// The start of the block of thread-local variables.
    ThreadLocals,
    /// The `Template` of `runtime/locals.rs`.
    ThreadLocalsTemplate,
}

/// The pieces of one object file.
pub struct Pieces {
    pub all: Vec<Piece>,
    /// The index of the piece that starts with the entry point.
    pub entry: usize,
}
