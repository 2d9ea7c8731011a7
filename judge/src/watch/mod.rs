//! `--watch`: judges again whatever a save affects.
//!
//! A file event only says which problems to look at. A problem is judged again if its fingerprint
//! differs from the one that it was last judged at, or if one of its builds is no longer current.
//! So it does not matter how an editor saves, or what else it writes.

mod fingerprint;
mod folders;
mod index;
mod message;
mod problems;
mod round;
mod watcher;

pub use problems::Origin;
pub use watcher::Watch;
