//! Has Cargo resolve, download and build the crates that a Rust source names.

mod built;
mod command;
mod missing;
mod resolution;
mod sources;
mod target_folder;

pub use built::{BuiltCrates, build, is_cached};
pub use missing::{crates_missing_in, explain_missing};
pub use sources::{CrateSources, sources_of};
