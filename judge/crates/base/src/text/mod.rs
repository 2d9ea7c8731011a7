//! Reading, buffering and describing text.

mod clean;
mod limited;
mod line_ends;
mod plural;
mod search;
mod spool;

pub use clean::{decode, is_clean, open, open_case_file};
pub use limited::read_limited;
pub use line_ends::LineFeeds;
pub use plural::counted;
pub use search::{has_odd_space, line_at};
pub use spool::{BLOCK, Spool};

pub use crate::escape;
