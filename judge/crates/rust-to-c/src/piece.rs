//! What the linker works on: pieces of code and data that are kept or dropped whole.

/// What a piece holds, which decides where it is put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Instructions,
    Constants,
    Data,
    /// The initial values of thread-local variables.
    Locals,
    ZeroedLocals,
    Zeros,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub class: Class,
    pub alignment: usize,
    pub size: usize,
    /// Empty in the two classes that hold only zeros.
    pub bytes: Vec<u8>,
    pub references: Vec<Reference>,
    /// Why the piece cannot be linked, which matters only if it is reached.
    pub flaw: Option<String>,
}

impl Piece {
    pub fn new(class: Class, alignment: usize, bytes: Vec<u8>) -> Self {
        Self { class, alignment, size: bytes.len(), bytes, references: Vec::new(), flaw: None }
    }
}

/// A field of a piece that depends on where something else is put.
#[derive(Clone, Debug)]
pub struct Reference {
    pub at: usize,
    pub kind: Kind,
    pub target: Target,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// 32 bits: the distance from the field.
    Relative,
    /// 64 bits: the address.
    Pointer,
    /// 32 bits: the distance from the thread pointer.
    Local,
}

impl Kind {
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
    /// The start of the block of thread-local variables.
    Locals,
    /// The `Template` of `runtime/locals.rs`.
    LocalsTemplate,
}

/// The pieces of one object file.
pub struct Pieces {
    pub all: Vec<Piece>,
    /// The index of the one that starts with the entry point.
    pub entry: usize,
}
