//! Finds, filters and saves the cases in a folder.

mod apart;
pub(crate) mod beside;
pub mod codingame;
mod contests;
pub(crate) mod filter;
pub(crate) mod listings;
mod naming;
pub(crate) mod pairing;
pub(crate) mod problem_number;
mod saving;
pub(crate) mod search;
mod store;
pub(crate) mod warnings;

pub use pairing::{Pairing, pair, shared_prefix_length};
pub use search::pair_folder;
pub use store::{CaseStore, Contents};
