//! Searches a text for the details that an error message needs.

/// The number, from 1, of the line that holds the byte at `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text[..offset]).count()
}

/// Whether `text` has white space that is not ASCII. Text copied from a web page often has a
/// no-break space.
pub fn has_non_ascii_space(text: &str) -> bool {
    text.contains(|c: char| c.is_whitespace() && !c.is_ascii())
}
