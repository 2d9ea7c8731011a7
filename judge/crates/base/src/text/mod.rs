//! Text as people save it, made clean; and arbitrary bytes, made safe to show.

mod clean;
pub mod escape;
mod line_ends;
mod spool;

pub use clean::{decode, is_clean, open, open_case_file, read_limited};
pub use line_ends::LineFeeds;
pub use spool::Spool;

/// How much of a stream is handled at a time.
pub const BLOCK: usize = 128 << 10;

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The number of the line that holds `offset`.
pub fn line_at(text: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text[..offset]).count()
}

/// Such as the no-break space that text copied from a web page often has.
pub fn has_odd_space(text: &str) -> bool {
    text.contains(|c: char| c.is_whitespace() && !c.is_ascii())
}
