//! Drops the machinery of panics, which is most of a small program: the backtrace printer, and the
//! messages and the formatting code that only a panic uses.

use std::collections::HashSet;

use super::piece::{Class, Piece, Target};

/// Functions of the standard library that never return, but for those in `core::panicking`. A name
/// that a later release changes costs only size, as long as the last three are still met.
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

const NOP: u8 = 0x90;

/// The longest run of instructions that is taken for the setting up of a panic.
const LONGEST_SETUP: usize = 64;

pub fn is_panic(symbol: &str) -> bool {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let without_generics = name.split_once("::<").map_or(&*name, |(name, _)| name);
    name.starts_with("core::panicking::") || PANICS.contains(&without_generics)
}

/// Blanks each run of moves that starts by taking an address and leads straight to a call of `panic`,
/// which reads no argument. A jump into the middle of such a run still ends at the call.
pub fn erase_arguments(piece: &mut Piece, panic: &Target) {
    if piece.class != Class::Instructions {
        return;
    }
    let Piece { bytes, references, .. } = piece;
    references.sort_by_key(|reference| reference.at);
    let calls = references.iter().filter(|reference| reference.target == *panic);
    let calls: HashSet<usize> = calls.map(|call| call.at).collect();
    // Until the piece is linked, a jump to another one has no distance to follow.
    let fields: HashSet<usize> = references.iter().map(|reference| reference.at).collect();

    let mut runs = Vec::new();
    for start in references.iter().filter_map(|reference| reference.at.checked_sub(3)) {
        let is_lea =
            matches!(bytes[start..], [0x48 | 0x4c, 0x8d, operands, ..] if operands & 0xc7 == 5);
        if is_lea && let Some(end) = doomed_run(bytes, start, &calls, &fields) {
            runs.push(start..end);
        }
    }
    let mut is_erased = vec![false; bytes.len()];
    for run in runs {
        bytes[run.clone()].fill(NOP);
        is_erased[run].fill(true);
    }
    references.retain(|reference| !is_erased[reference.at]);
}

/// Where the moves from `start` end, if nothing but moves and jumps lie between there and a panic.
fn doomed_run(
    code: &[u8],
    start: usize,
    calls: &HashSet<usize>,
    fields: &HashSet<usize>,
) -> Option<usize> {
    let (mut at, mut end) = (start, None);
    for _ in 0..LONGEST_SETUP {
        let (length, distance) = match *code.get(at..)? {
            [0xe8 | 0xe9, ..] if calls.contains(&(at + 1)) => return end.or(Some(at)),
            [0xe9, a, b, c, d, ..] if !fields.contains(&(at + 1)) => {
                (5, Some(i32::from_le_bytes([a, b, c, d])))
            }
            [0xeb, distance, ..] => (2, Some(distance.cast_signed().into())),
            _ => (length_of_move(&code[at..])?, None),
        };
        end = end.or(distance.map(|_| at));
        at = (at + length).checked_add_signed(distance.unwrap_or(0) as isize)?;
    }
    None
}

/// The length of the instruction that `code` starts with, if it only moves or clears a value.
fn length_of_move(code: &[u8]) -> Option<usize> {
    let (prefix, is_wide) = match *code.first()? {
        rex @ 0x40..=0x4f => (1, rex & 8 != 0),
        _ => (0, false),
    };
    let length = match &code[prefix..] {
        [NOP | 0x50..=0x5f, ..] => 1,                         // push, pop
        [0x6a, ..] => 2,                                      // push a small constant
        [0xb8..=0xbf, ..] => 1 + if is_wide { 8 } else { 4 }, // mov a constant
        [0x31 | 0x88 | 0x89 | 0x8b | 0x8d, rest @ ..] => 1 + length_of_operands(rest)?, // xor, mov, lea
        [0xc7, rest @ ..] => 1 + length_of_operands(rest)? + 4, // store a constant
        [0x0f, 0x10 | 0x11 | 0x28 | 0x29 | 0x57, rest @ ..] => 2 + length_of_operands(rest)?, // SSE
        _ => return None,
    };
    Some(prefix + length)
}

/// The length of a ModRM byte, with the index byte and the displacement that it calls for.
fn length_of_operands(code: &[u8]) -> Option<usize> {
    let (mode, register) = (code.first()? >> 6, code.first()? & 7);
    let has_index = mode != 3 && register == 4;
    let base = if has_index { code.get(1)? & 7 } else { register };
    let displacement = match (mode, base) {
        (0, 5) | (2, _) => 4,
        (1, _) => 1,
        _ => 0,
    };
    Some(1 + usize::from(has_index) + displacement)
}

#[cfg(test)]
mod tests {
    use super::super::piece::{Kind, Reference};
    use super::*;

    const LEA: [u8; 7] = [0x48, 0x8d, 0x3d, 0, 0, 0, 0];

    /// The code of a `lea`, `between` and a call of a panic, and how many references it keeps.
    fn erased(between: &[u8]) -> (Vec<u8>, usize) {
        let [message, panic] = [0, 1].map(|index| Target::Piece { index, offset: 0 });
        let refer = |at, target| Reference { at, kind: Kind::Relative, target, addend: -4 };
        let code = [&LEA, between, &[0xe8, 0, 0, 0, 0]].concat();
        let mut piece = Piece::new(Class::Instructions, 1, code);
        piece.references = vec![refer(3, message), refer(piece.size - 4, panic.clone())];
        erase_arguments(&mut piece, &panic);
        (piece.bytes[..piece.size - 5].to_vec(), piece.references.len())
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
