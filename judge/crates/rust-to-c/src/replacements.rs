//! Finds the functions of `core` for which the runtime has smaller ones, and tells LLVM to call
//! those.
//!
//! The solution's references are renamed before link-time optimisation, which would otherwise
//! inline parts of the originals.

use std::collections::HashMap;

use object::read::elf::ElfFile64;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationTarget};

/// The section that holds the pairs of addresses in `runtime/floats/mod.rs`.
const TABLE: &str = ".data.judge_replacements";

/// Makes a map for LLVM's `rewrite-symbols` pass from the object file of the runtime. A function
/// that the installed `core` does not export as a symbol is left as it is.
pub fn rewrite_map(runtime: &[u8]) -> Option<String> {
    let file = ElfFile64::<LittleEndian>::parse(runtime).ok()?;
    let table = file.section_by_name(TABLE)?;
    let symbols: HashMap<u64, _> = table
        .relocations()
        .filter_map(|(at, relocation)| match relocation.target() {
            RelocationTarget::Symbol(index) => Some((at, file.symbol_by_index(index).ok()?)),
            _ => None,
        })
        .collect();
    let line = |at: u64| {
        let original = symbols.get(&at).filter(|symbol| symbol.is_undefined())?;
        let own = symbols.get(&(at + 8)).filter(|symbol| symbol.is_global())?;
        let (source, target) = (original.name().ok()?, own.name().ok()?);
        Some(format!("function: {{ source: '{source}', target: '{target}' }}\n"))
    };
    Some((0..table.size()).step_by(16).filter_map(line).collect())
}
