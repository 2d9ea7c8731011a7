//! Defines which bytes separate tokens.

/// Whether `byte` is white space to C's `isspace`. Rust's own test leaves out the vertical tab.
#[inline(always)]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
