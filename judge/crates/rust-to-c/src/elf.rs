//! Cuts rustc's object file into pieces.

use std::collections::{BTreeMap, HashMap};

use object::elf::{
    R_X86_64_64, R_X86_64_GOTPCREL, R_X86_64_GOTPCRELX, R_X86_64_PC32, R_X86_64_PLT32,
    R_X86_64_REX_GOTPCRELX, R_X86_64_TPOFF32, SHF_MERGE, SHF_STRINGS,
};
use object::read::elf::{ElfFile64, ElfSection64, ElfSymbol64, SectionHeader};
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, Relocation, RelocationFlags,
    RelocationTarget, SectionIndex, SectionKind, SymbolKind,
};

use super::piece::{Class, Kind, Piece, Pieces, Reference, Target};
use super::{imports, panics};

type File<'a> = ElfFile64<'a, LittleEndian>;
type Section<'a, 'f> = ElfSection64<'a, 'f, LittleEndian>;
type Symbol<'a, 'f> = ElfSymbol64<'a, 'f, LittleEndian>;
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Where `std` saves the program's arguments. Without it, there are none.
const ARGUMENTS_HOOK: &str = ".init_array.00099";

pub fn read(object: &[u8]) -> Result<Pieces> {
    let file = File::parse(object)?;
    let mut reader =
        Reader { file: &file, all: Vec::new(), starts: HashMap::new(), slots: BTreeMap::new() };
    for section in file.sections() {
        reader.cut(&section)?;
    }
    let (entry, panic) = (reader.function("judge_entry")?, reader.function("judge_panic")?);
    let panic = Target::Piece { index: panic, offset: 0 };
    for section in file.sections() {
        let Some(&[(_, index)]) = reader.starts.get(&section.index()).map(Vec::as_slice) else {
            continue;
        };
        for (at, relocation) in section.relocations() {
            if let Err(flaw) = reader.refer(index, at as usize, &relocation, &panic) {
                reader.all[index].flaw = Some(flaw.to_string());
            }
        }
        panics::erase_arguments(&mut reader.all[index], &panic);
    }
    Ok(Pieces { all: reader.all, entry })
}

struct Reader<'a, 'f> {
    file: &'f File<'a>,
    all: Vec<Piece>,
    /// For each section, the offset and the index of each of its pieces.
    starts: HashMap<SectionIndex, Vec<(usize, usize)>>,
    /// The pieces that hold nothing but an address, or null.
    slots: BTreeMap<Option<Target>, usize>,
}

impl Reader<'_, '_> {
    /// A section is one piece, unless it is a pool of separate constants.
    fn cut(&mut self, section: &Section) -> Result<()> {
        let name = section.name()?;
        let is_hook = [".init_array", ".fini_array", ".ctors"].iter().any(|h| name.starts_with(h));
        if is_hook && name != ARGUMENTS_HOOK {
            return Err(format!("the solution has code in `{name}`, outside `main`").into());
        }
        let class = match section.kind() {
            SectionKind::Text => Class::Instructions,
            SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => Class::Constants,
            SectionKind::Data => Class::Data,
            SectionKind::Tls => Class::Locals,
            SectionKind::UninitializedTls => Class::ZeroedLocals,
            SectionKind::UninitializedData => Class::Zeros,
            _ => return Ok(()),
        };
        let (header, bytes) = (section.elf_section_header(), section.data()?);
        let has = |flag: u32| header.sh_flags(LittleEndian) & u64::from(flag) != 0;
        let unit = header.sh_entsize(LittleEndian) as usize;
        let parts: Vec<&[u8]> = match (has(SHF_MERGE) && !bytes.is_empty(), has(SHF_STRINGS), unit)
        {
            (true, true, 1) => bytes.split_inclusive(|&byte| byte == 0).collect(),
            (true, false, 1..) => bytes.chunks(unit).collect(),
            _ => vec![bytes],
        };
        let (starts, mut offset) = (self.starts.entry(section.index()).or_default(), 0);
        for part in parts {
            let mut piece = Piece::new(class, section.align().max(1) as usize, part.to_vec());
            if bytes.is_empty() {
                piece.size = section.size() as usize;
            }
            starts.push((offset, self.all.len()));
            self.all.push(piece);
            offset += part.len();
        }
        Ok(())
    }

    /// The index of the piece that starts with one of the runtime's functions.
    fn function(&self, name: &str) -> Result<usize> {
        let symbol = self.file.symbol_by_name(name).filter(ObjectSymbol::is_definition);
        match symbol.map(|symbol| self.locate(&symbol, 0)).transpose()? {
            Some(Target::Piece { index, offset: 0 }) => Ok(index),
            _ => Err(format!("rustc's output has no function `{name}`").into()),
        }
    }

    fn locate(&self, symbol: &Symbol, beyond: usize) -> Result<Target> {
        let starts = symbol.section_index().and_then(|section| self.starts.get(&section));
        let starts = starts.ok_or("a symbol is in an unknown kind of section")?;
        let offset = symbol.address() as usize + beyond;
        let (start, index) = starts[starts.partition_point(|&(start, _)| start <= offset) - 1];
        Ok(Target::Piece { index, offset: offset - start })
    }

    /// Adds the reference that `relocation` stands for to the piece at `index`.
    fn refer(
        &mut self,
        index: usize,
        at: usize,
        relocation: &Relocation,
        panic: &Target,
    ) -> Result<()> {
        let (RelocationFlags::Elf { r_type }, RelocationTarget::Symbol(symbol)) =
            (relocation.flags(), relocation.target())
        else {
            return Err("a relocation has no symbol".into());
        };
        let symbol = self.file.symbol_by_index(symbol)?;
        let mut addend = relocation.addend();
        let mut target = self.target(&symbol, &mut addend, panic)?;
        let kind = match r_type {
            R_X86_64_PC32 | R_X86_64_PLT32 => Kind::Relative,
            R_X86_64_64 => Kind::Pointer,
            R_X86_64_TPOFF32 => Kind::Local,
            R_X86_64_GOTPCREL | R_X86_64_GOTPCRELX | R_X86_64_REX_GOTPCRELX => {
                let before = &mut self.all[index].bytes[..at];
                if !(target.is_some() && addend == -4 && make_direct(before)) {
                    target = Some(self.slot(target));
                }
                Kind::Relative
            }
            _ => return Err(format!("relocations of type {r_type} are not supported").into()),
        };
        match target {
            Some(target) => self.all[index].references.push(Reference { at, kind, target, addend }),
            None if kind == Kind::Pointer => {}
            None => return Err(format!("`{}` is not defined", symbol.name()?).into()),
        }
        Ok(())
    }

    /// `None` for an optional function that `std` can do without.
    fn target(&self, symbol: &Symbol, addend: &mut i64, panic: &Target) -> Result<Option<Target>> {
        let name = symbol.name()?;
        if symbol.kind() == SymbolKind::Section {
            let section = symbol.section_index().ok_or("a section's symbol has no section")?;
            // A call to a private function names its section, which is named after the function.
            let name = self.file.section_by_index(section)?.name()?;
            let function =
                name.strip_prefix(".text.").map(|name| name.trim_start_matches("unlikely."));
            if function.is_some_and(panics::is_panic) {
                return Ok(Some(panic.clone()));
            }
            // In a pool, the addend is what picks the constant.
            let is_pool = self.starts.get(&section).is_some_and(|starts| starts.len() > 1);
            let beyond = if is_pool { usize::try_from(std::mem::take(addend))? } else { 0 };
            return self.locate(symbol, beyond).map(Some);
        }
        let is_data = matches!(symbol.kind(), SymbolKind::Data | SymbolKind::Tls);
        Ok(Some(match name {
            "judge_locals" => Target::Locals,
            "judge_locals_template" => Target::LocalsTemplate,
            _ if !is_data && panics::is_panic(name) => panic.clone(),
            _ if !symbol.is_undefined() => self.locate(symbol, 0)?,
            _ if symbol.is_weak() && !imports::is_allowed(name) => return Ok(None),
            _ => Target::Import(name.to_owned()),
        }))
    }

    fn slot(&mut self, target: Option<Target>) -> Target {
        let index = *self.slots.entry(target.clone()).or_insert_with(|| {
            let pointer = |target| Reference { at: 0, kind: Kind::Pointer, target, addend: 0 };
            let mut piece = Piece::new(Class::Data, 8, vec![0; 8]);
            piece.references.extend(target.map(pointer));
            self.all.push(piece);
            self.all.len() - 1
        });
        Target::Piece { index, offset: 0 }
    }
}

/// Rewrites an instruction that loads an address from a table, so that it needs no table. `before`
/// ends where the instruction's displacement starts.
fn make_direct(before: &mut [u8]) -> bool {
    let Some(head) = before.last_chunk_mut() else { return false };
    *head = match *head {
        [0xff, 0x15] => [0x90, 0xe8],         // call
        [0xff, 0x25] => [0x90, 0xe9],         // jmp
        [0x8b, operands] => [0x8d, operands], // mov, to lea
        _ => return false,
    };
    true
}
