//! Removes the code that only a panic uses, which is most of a small program: the backtrace
//! printer, the messages and their formatting.

use std::collections::HashSet;

use crate::piece::{Piece, PieceKind, Target};
use crate::x86::{self, NOP};

/// The standard library's panicking functions outside `core::panicking`. If a later Rust renames
/// one, programs only grow larger, as long as every panic still passes through one of the last
/// three.
const PANICS: [&str; 23] = [
    "_Unwind_Resume",
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_already_borrowed",
    "core::cell::panic_already_mutably_borrowed",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::result::unwrap_failed",
    "core::slice::copy_from_slice_impl::len_mismatch_fail",
    "core::slice::index::slice_end_index_len_fail",
    "core::slice::index::slice_index_fail",
    "core::slice::index::slice_index_order_fail",
    "core::slice::index::slice_start_index_len_fail",
    "core::str::slice_error_fail",
    "std::panicking::begin_panic",
    "std::panicking::rust_panic_without_hook",
    "std::panicking::resume_unwind",
    "std::thread::local::panic_access_error",
    "rust_begin_unwind",
    "std::alloc::rust_oom",
    "std::panicking::panic_with_hook",
    "std::panicking::rust_panic_with_hook",
];

/// At most this many instructions are followed in search of a call to the panic function.
const MAX_SETUP_INSTRUCTIONS: usize = 64;

pub fn is_panic(symbol: &str) -> bool {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let without_generics = name.split_once("::<").map_or(&*name, |(name, _)| name);
    name.starts_with("core::panicking::") || PANICS.contains(&without_generics)
}

/// Overwrites with `nop`s the moves that prepare the arguments of `panic`, which reads none. That
/// leaves the messages unreachable. A run of such moves starts by taking an address, and leads
/// straight to the call. A jump into the middle of the run still arrives at the call.
pub fn erase_arguments(piece: &mut Piece, panic: &Target) {
    if piece.kind != PieceKind::Instructions {
        return;
    }
    let Piece { bytes, relocations, .. } = piece;
    relocations.sort_by_key(|relocation| relocation.at);
    let panic_calls = relocations.iter().filter(|relocation| relocation.target == *panic);
    let panic_calls: HashSet<usize> = panic_calls.map(|call| call.at).collect();
    // A jump that has a relocation leads to another piece, so it cannot be followed.
    let relocated: HashSet<usize> = relocations.iter().map(|relocation| relocation.at).collect();

    let mut runs = Vec::new();
    for start in relocations.iter().filter_map(|relocation| relocation.at.checked_sub(3)) {
        if x86::is_relative_lea(&bytes[start..])
            && let Some(end) = end_of_panic_setup(bytes, start, &panic_calls, &relocated)
        {
            runs.push(start..end);
        }
    }
    let mut is_erased = vec![false; bytes.len()];
    for run in runs {
        bytes[run.clone()].fill(NOP);
        is_erased[run].fill(true);
    }
    relocations.retain(|relocation| !is_erased[relocation.at]);
}

/// Returns where the moves from `start` end, if only moves and jumps lie between there and a panic.
fn end_of_panic_setup(
    code: &[u8],
    start: usize,
    panic_calls: &HashSet<usize>,
    relocated: &HashSet<usize>,
) -> Option<usize> {
    let mut at = start;
    let mut first_jump = None;
    for _ in 0..MAX_SETUP_INSTRUCTIONS {
        let (length, distance) = match *code.get(at..)? {
            [0xe8 | 0xe9, ..] if panic_calls.contains(&(at + 1)) => return first_jump.or(Some(at)),
            [0xe9, a, b, c, d, ..] if !relocated.contains(&(at + 1)) => {
                (5, Some(i32::from_le_bytes([a, b, c, d])))
            }
            [0xeb, distance, ..] => (2, Some(distance.cast_signed().into())),
            _ => (x86::length_of_move(&code[at..])?, None),
        };
        if distance.is_some() && first_jump.is_none() {
            first_jump = Some(at);
        }
        at = (at + length).checked_add_signed(distance.unwrap_or(0) as isize)?;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::piece::{Relocation, RelocationKind};

    const LEA: [u8; 7] = [0x48, 0x8d, 0x3d, 0, 0, 0, 0];

    /// Erases the arguments in a `lea`, then `between`, then a call of the panic function. Returns
    /// the code before the call, and how many relocations remain.
    fn erased(between: &[u8]) -> (Vec<u8>, usize) {
        let [message, panic] = [0, 1].map(|index| Target::Piece { index, offset: 0 });
        let refer =
            |at, target| Relocation { at, kind: RelocationKind::Relative, target, addend: -4 };
        let code = [&LEA, between, &[0xe8, 0, 0, 0, 0]].concat();
        let mut piece = Piece::new(PieceKind::Instructions, 1, code);
        piece.relocations = vec![refer(3, message), refer(piece.size - 4, panic.clone())];
        erase_arguments(&mut piece, &panic);
        (piece.bytes[..piece.size - 5].to_vec(), piece.relocations.len())
    }

    #[test]
    fn moves_that_lead_to_a_panic_are_blanked() {
        // mov %rdi, 8(%rsp); mov $43, %esi
        assert_eq!(erased(&[0x48, 0x89, 0x7c, 0x24, 8, 0xbe, 43, 0, 0, 0]), (vec![NOP; 17], 1));
    }

    #[test]
    fn a_jump_is_followed_and_what_it_passes_over_is_kept() {
        let over_a_return = [0xeb, 1, 0xc3];
        assert_eq!(erased(&over_a_return), ([&[NOP; 7][..], &over_a_return].concat(), 1));
    }

    #[test]
    fn an_address_that_may_have_another_use_is_kept() {
        let (branch, call, endless) = ([0x74, 0x10], [0xff, 0xd0], [0xeb, 0xfe]);
        for between in [branch, call, endless] {
            assert_eq!(erased(&between), ([&LEA[..], &between].concat(), 2));
        }
    }

    #[test]
    fn a_solutions_own_function_is_no_panic_whatever_its_name() {
        assert!(is_panic("_ZN4core6result13unwrap_failed17h0123456789abcdefE"));
        assert!(!is_panic("_ZN8solution4core6result13unwrap_failed17h0123456789abcdefE"));
    }
}
