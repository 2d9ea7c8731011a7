//! Reading, buffering and describing text.

mod clean;
mod limited;
mod line_ends;
mod plural;
mod search;
mod spool;

pub use clean::{decode, is_clean, open, open_case_file};
pub use limited::read_limited;
pub use line_ends::CrlfToLf;
pub use plural::counted;
pub use search::{has_non_ascii_space, line_at};
pub use spool::{BLOCK_SIZE, Spool};
