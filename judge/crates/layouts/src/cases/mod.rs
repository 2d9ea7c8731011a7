//! Folders of case files: finds the cases in one, picks among them, and saves new ones.

mod naming;
mod pairing;
pub(crate) mod pick;
mod saving;
pub(crate) mod search;
mod store;
pub(crate) mod strays;

pub use pairing::{Pairing, pair};
pub use search::survey;
pub use store::{CaseStore, Contents};
