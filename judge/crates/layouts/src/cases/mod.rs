//! Finds, filters and saves the cases in a folder.

pub(crate) mod filter;
mod naming;
mod pairing;
mod saving;
pub(crate) mod search;
mod store;
pub(crate) mod warnings;

pub use pairing::{Pairing, pair};
pub use search::pair_folder;
pub use store::{CaseStore, Contents};
