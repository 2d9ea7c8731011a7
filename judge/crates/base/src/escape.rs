//! Turns arbitrary bytes into text that cannot control a terminal or hide from the reader.

use std::fmt::Write;

/// Shows `bytes` on one line, with an escape sequence for everything unprintable.
pub fn line(bytes: &[u8]) -> String {
    escape(bytes, &[])
}

/// Works like [`line()`], but keeps line feeds and tabs.
pub fn block(bytes: &[u8]) -> String {
    escape(bytes, &['\n', '\t'])
}

/// Works like [`line()`], but keeps only the first `width` characters.
pub fn brief(bytes: &[u8], width: usize) -> String {
    let text = line(&bytes[..bytes.len().min(4 * (width + 1))]);
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Works like [`line()`], but keeps only the last `width` characters.
pub fn ending(bytes: &[u8], width: usize) -> String {
    let text = line(&bytes[bytes.len().saturating_sub(4 * (width + 1))..]);
    match text.char_indices().nth_back(width) {
        Some((start, cut)) => format!("…{}", &text[start + cut.len_utf8()..]),
        None => text,
    }
}

fn escape(bytes: &[u8], kept: &[char]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            if kept.contains(&c) || !(c.is_control() || is_invisible(c)) {
                text.push(c);
            } else if c.is_ascii() {
                _ = write!(text, "{}", (c as u8).escape_ascii());
            } else {
                text.extend(c.escape_unicode());
            }
        }
        _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// Whether `c` looks like a space or like nothing, or reorders its neighbours.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{a0}'
            | '\u{ad}'
            | '\u{2000}'..='\u{200f}'
            | '\u{2028}'..='\u{202f}'
            | '\u{205f}'..='\u{2069}'
            | '\u{feff}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_and_stray_bytes_are_spelt_out() {
        assert_eq!(line(b"\x1b[2J\xff\r\n"), r"\x1b[2J\xff\r\n");
        assert_eq!(line("é\u{9b}\u{202e}\u{a0}".as_bytes()), r"é\u{9b}\u{202e}\u{a0}");
    }

    #[test]
    fn a_block_keeps_its_lines() {
        assert_eq!(block(b"a\n\tb\x07"), "a\n\tb\\x07");
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!(brief("ééééé".as_bytes(), 3), "ééé…");
        assert_eq!(ending("abcéé".as_bytes(), 3), "…céé");
        assert_eq!([brief(b"abc", 3), ending(b"abc", 3)], ["abc"; 2]);
    }
}
