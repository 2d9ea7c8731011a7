//! Removes the `Debug` code that a `Box<dyn Error>` keeps alive in a program that never runs it.
//!
//! That code, with its tables of Unicode, is a quarter of the budget. A panic or a failing `main`
//! would run it in Rust, but here they print nothing.

use crate::piece::{Piece, PieceKind, Target};

/// One of these is in any source that asks for `Debug` output, once its spaces are removed.
const SIGNS_OF_DEBUG: [&str; 5] = ["?}", "dbg", ".fmt(", "Debug::", "Debug>::"];

/// The offsets of the two `fmt` methods in a table of the methods of `Error`.
const DEBUG_SLOT: usize = 24;
const DISPLAY_SLOT: usize = 32;
/// Such a table also has `source`, `type_id`, `description` and `cause`.
const MIN_TABLE_SIZE: usize = 72;

/// Whether the program `rust` may format something with `Debug`. When in doubt, it may.
pub fn may_use_debug(rust: &str) -> bool {
    let text: String = rust.split_whitespace().collect();
    SIGNS_OF_DEBUG.iter().any(|sign| text.contains(sign))
}

/// If `piece` is a table of the methods of `Error`, sends its `Debug` method to `panic`.
/// `symbol_of` names the function that a target is.
pub fn erase_debug<'a>(
    piece: &mut Piece,
    panic: &Target,
    symbol_of: impl Fn(&Target) -> Option<&'a str>,
) {
    let method = |slot: usize, of_trait: &str| {
        let index = piece.relocations.iter().position(|relocation| relocation.at == slot)?;
        let symbol = symbol_of(&piece.relocations[index].target)?;
        let name = format!("{:#}", rustc_demangle::demangle(symbol));
        (name.contains(of_trait) && name.ends_with("::fmt")).then_some(index)
    };
    if piece.kind == PieceKind::Data
        && piece.size >= MIN_TABLE_SIZE
        && method(DISPLAY_SLOT, " core::fmt::Display").is_some()
        && let Some(debug) = method(DEBUG_SLOT, " core::fmt::Debug")
    {
        piece.relocations[debug].target = panic.clone();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_ask_for_debug_output_is_noticed() {
        for asks in ["\"{e:#? }\"", "dbg! (e)", "e . fmt(f)", "Debug::fmt", "<_ as Debug>::fmt"] {
            assert!(may_use_debug(asks), "{asks}");
        }
        assert!(!may_use_debug("#[derive(Debug)] struct A; fn fmt() { println!(\"{}\", a()?); }"));
    }
}
