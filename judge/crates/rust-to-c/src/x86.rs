//! Decodes and rewrites the few x86-64 instructions that the linker needs to understand.

pub const NOP: u8 = 0x90;

/// Rewrites an instruction that loads an address from the global offset table, so that it uses the
/// address directly. `before` must end where the instruction's displacement starts. Returns whether
/// the instruction could be rewritten.
pub fn relax_got_load(before: &mut [u8]) -> bool {
    let Some(head) = before.last_chunk_mut() else { return false };
    *head = match *head {
        [0xff, 0x15] => [NOP, 0xe8],          // call
        [0xff, 0x25] => [NOP, 0xe9],          // jmp
        [0x8b, operands] => [0x8d, operands], // mov, to lea
        _ => return false,
    };
    true
}

/// Whether `code` starts with `lea distance(%rip), register`, which takes a constant's address.
pub fn is_relative_lea(code: &[u8]) -> bool {
    matches!(code, [0x48 | 0x4c, 0x8d, operands, ..] if operands & 0xc7 == 5)
}

/// The length of the instruction that `code` starts with, if it only moves or clears a value.
pub fn length_of_move(code: &[u8]) -> Option<usize> {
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
