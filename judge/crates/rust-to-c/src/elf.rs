//! Cuts rustc's object file into pieces.

use std::collections::{BTreeMap, HashMap};

use object::elf::{
    R_X86_64_64, R_X86_64_GOTPCREL, R_X86_64_GOTPCRELX, R_X86_64_PC32, R_X86_64_PLT32,
    R_X86_64_REX_GOTPCRELX, R_X86_64_TPOFF32, SHF_MERGE, SHF_STRINGS,
};
use object::read::elf::{ElfFile64, ElfSection64, ElfSymbol64, SectionHeader};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
    SectionIndex, SectionKind, SymbolKind,
};

use crate::piece::{Piece, PieceKind, Pieces, Relocation, RelocationKind, Target};
use crate::{boxed_errors, imports, panics, x86};

type File<'a> = ElfFile64<'a, LittleEndian>;
type Section<'a, 'f> = ElfSection64<'a, 'f, LittleEndian>;
type Symbol<'a, 'f> = ElfSymbol64<'a, 'f, LittleEndian>;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The section that makes `std` save the program's arguments at start-up. It is the only start-up
/// hook that may be dropped: the program then has no arguments.
const ARGUMENTS_HOOK: &str = ".init_array.00099";

/// Unless the program `may_use_debug`, its boxed errors lose that method.
pub fn read(object: &[u8], may_use_debug: bool) -> Result<Pieces> {
    let file = File::parse(object)?;
    let mut reader = Reader {
        file: &file,
        pieces: Vec::new(),
        section_pieces: HashMap::new(),
        got_slots: BTreeMap::new(),
    };
    for section in file.sections() {
        reader.split_section(&section)?;
    }
    let entry = reader.function_piece("judge_entry")?;
    let panic = Target::Piece { index: reader.function_piece("judge_panic")?, offset: 0 };
    for section in file.sections() {
        let Some(&[(_, index)]) = reader.section_pieces.get(&section.index()).map(Vec::as_slice)
        else {
            continue;
        };
        for (at, relocation) in section.relocations() {
            if let Err(error) = reader.add_relocation(index, at as usize, &relocation, &panic) {
                reader.pieces[index].link_error = Some(error.to_string());
            }
        }
        panics::erase_arguments(&mut reader.pieces[index], &panic);
    }
    if !may_use_debug {
        reader.erase_debug_of_errors(&panic);
    }
    Ok(Pieces { all: reader.pieces, entry })
}

/// Whether the object file defines the C function `main`.
pub fn exports_main(object: &[u8]) -> bool {
    File::parse(object)
        .is_ok_and(|file| file.symbol_by_name("main").is_some_and(|main| main.is_definition()))
}

/// The symbol of the function that a section holds, and is named after.
fn function_of(section: &str) -> Option<&str> {
    section.strip_prefix(".text.").map(|name| name.trim_start_matches("unlikely."))
}

struct Reader<'a, 'f> {
    file: &'f File<'a>,
    pieces: Vec<Piece>,
    /// For each section, the offset and the index of each of its pieces.
    section_pieces: HashMap<SectionIndex, Vec<(usize, usize)>>,
    /// The piece for each entry of the global offset table (GOT). It holds an address, or null.
    got_slots: BTreeMap<Option<Target>, usize>,
}

impl Reader<'_, '_> {
    /// A section is one piece, unless it is a pool of separate constants.
    fn split_section(&mut self, section: &Section) -> Result<()> {
        let name = section.name()?;
        let runs_outside_main =
            [".init_array", ".fini_array", ".ctors"].iter().any(|hook| name.starts_with(hook));
        if runs_outside_main && name != ARGUMENTS_HOOK {
            return Err(format!("the solution has code in `{name}`, outside `main`").into());
        }
        let kind = match section.kind() {
            SectionKind::Text => PieceKind::Instructions,
            SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => PieceKind::Constants,
            SectionKind::Data => PieceKind::Data,
            SectionKind::Tls => PieceKind::ThreadLocals,
            SectionKind::UninitializedTls => PieceKind::ZeroedThreadLocals,
            SectionKind::UninitializedData => PieceKind::Zeros,
            _ => return Ok(()),
        };
        let header = section.elf_section_header();
        let bytes = section.data()?;
        let has_flag = |flag: u32| header.sh_flags(LittleEndian) & u64::from(flag) != 0;
        let entry_size = header.sh_entsize(LittleEndian) as usize;
        let is_pool = has_flag(SHF_MERGE) && !bytes.is_empty();
        let parts: Vec<&[u8]> = if is_pool && has_flag(SHF_STRINGS) && entry_size == 1 {
            bytes.split_inclusive(|&byte| byte == 0).collect()
        } else if is_pool && !has_flag(SHF_STRINGS) && entry_size > 0 {
            bytes.chunks(entry_size).collect()
        } else {
            vec![bytes]
        };
        let section_pieces = self.section_pieces.entry(section.index()).or_default();
        let mut offset = 0;
        for part in parts {
            let mut piece = Piece::new(kind, section.align().max(1) as usize, part.to_vec());
            if bytes.is_empty() {
                piece.size = section.size() as usize;
            }
            section_pieces.push((offset, self.pieces.len()));
            self.pieces.push(piece);
            offset += part.len();
        }
        Ok(())
    }

    fn erase_debug_of_errors(&mut self, panic: &Target) {
        let functions = self.file.sections().filter_map(|section| {
            let &(_, index) = self.section_pieces.get(&section.index())?.first()?;
            Some((index, function_of(section.name().ok()?)?))
        });
        let functions: HashMap<usize, &str> = functions.collect();
        for piece in &mut self.pieces {
            boxed_errors::erase_debug(piece, panic, |target| match target {
                Target::Piece { index, .. } => functions.get(index).copied(),
                _ => None,
            });
        }
    }

    /// The index of the piece that starts with one of the runtime's functions.
    fn function_piece(&self, name: &str) -> Result<usize> {
        let symbol = self.file.symbol_by_name(name).filter(ObjectSymbol::is_definition);
        match symbol.map(|symbol| self.locate(&symbol, 0)).transpose()? {
            Some(Target::Piece { index, offset: 0 }) => Ok(index),
            _ => Err(format!("rustc's output has no function `{name}`").into()),
        }
    }

    /// Finds the piece that holds the byte `extra_offset` bytes after `symbol`.
    fn locate(&self, symbol: &Symbol, extra_offset: usize) -> Result<Target> {
        let starts = symbol.section_index().and_then(|section| self.section_pieces.get(&section));
        let starts = starts.ok_or("a symbol is in an unknown kind of section")?;
        let offset = symbol.address() as usize + extra_offset;
        let (start, index) = starts[starts.partition_point(|&(start, _)| start <= offset) - 1];
        Ok(Target::Piece { index, offset: offset - start })
    }

    /// Translates an ELF relocation, and adds it to the piece at `index`.
    fn add_relocation(
        &mut self,
        index: usize,
        at: usize,
        relocation: &object::Relocation,
        panic: &Target,
    ) -> Result<()> {
        let (RelocationFlags::Elf { r_type }, RelocationTarget::Symbol(symbol)) =
            (relocation.flags(), relocation.target())
        else {
            return Err("a relocation has no symbol".into());
        };
        let symbol = self.file.symbol_by_index(symbol)?;
        let mut addend = relocation.addend();
        let mut target = self.target_of(&symbol, &mut addend, panic)?;
        let name = symbol.name()?;
        let is_variable = symbol.is_undefined() && imports::is_variable(name);
        let kind = match r_type {
            R_X86_64_GOTPCREL | R_X86_64_GOTPCRELX | R_X86_64_REX_GOTPCRELX if is_variable => {
                target = Some(Target::ImportSlot(name.to_owned()));
                RelocationKind::Relative
            }
            _ if is_variable => {
                return Err(format!("a static holds the address of `{name}`").into());
            }
            R_X86_64_PC32 | R_X86_64_PLT32 => RelocationKind::Relative,
            R_X86_64_64 => RelocationKind::Pointer,
            R_X86_64_TPOFF32 => RelocationKind::ThreadLocal,
            R_X86_64_GOTPCREL | R_X86_64_GOTPCRELX | R_X86_64_REX_GOTPCRELX => {
                let before = &mut self.pieces[index].bytes[..at];
                if !(target.is_some() && addend == -4 && x86::relax_got_load(before)) {
                    target = Some(self.got_slot(target));
                }
                RelocationKind::Relative
            }
            _ => return Err(format!("relocations of type {r_type} are not supported").into()),
        };
        match target {
            Some(target) => {
                self.pieces[index].relocations.push(Relocation { at, kind, target, addend })
            }
            None if kind == RelocationKind::Pointer => {}
            None => return Err(format!("`{name}` is not defined").into()),
        }
        Ok(())
    }

    /// Finds what `symbol` refers to. Every panicking function becomes `panic`. Returns `None` for
    /// a weak import that `std` can do without.
    fn target_of(
        &self,
        symbol: &Symbol,
        addend: &mut i64,
        panic: &Target,
    ) -> Result<Option<Target>> {
        let name = symbol.name()?;
        if symbol.kind() == SymbolKind::Section {
            let section = symbol.section_index().ok_or("a section's symbol has no section")?;
            // A call to a private function names its section.
            let name = self.file.section_by_index(section)?.name()?;
            if function_of(name).is_some_and(panics::is_panic) {
                return Ok(Some(panic.clone()));
            }
            // In a pool, the addend is what picks the constant.
            let is_pool = self.section_pieces.get(&section).is_some_and(|pieces| pieces.len() > 1);
            let extra_offset = if is_pool { usize::try_from(std::mem::take(addend))? } else { 0 };
            return self.locate(symbol, extra_offset).map(Some);
        }
        let is_data = matches!(symbol.kind(), SymbolKind::Data | SymbolKind::Tls);
        Ok(Some(match name {
            "judge_locals" => Target::ThreadLocals,
            "judge_locals_template" => Target::ThreadLocalsTemplate,
            _ if !is_data && panics::is_panic(name) => panic.clone(),
            _ if !symbol.is_undefined() => self.locate(symbol, 0)?,
            _ if symbol.is_weak() && !imports::is_allowed(name) => return Ok(None),
            _ => Target::Import(name.to_owned()),
        }))
    }

    /// Returns the GOT entry that holds the address of `target`, and makes it if there is none.
    fn got_slot(&mut self, target: Option<Target>) -> Target {
        let index = *self.got_slots.entry(target.clone()).or_insert_with(|| {
            let pointer =
                |target| Relocation { at: 0, kind: RelocationKind::Pointer, target, addend: 0 };
            let mut piece = Piece::new(PieceKind::Data, 8, vec![0; 8]);
            piece.relocations.extend(target.map(pointer));
            self.pieces.push(piece);
            self.pieces.len() - 1
        });
        Target::Piece { index, offset: 0 }
    }
}
