//! `--watch`: judges again whatever a save affects.
//!
//! File events are unreliable, so each one only triggers a comparison of fingerprints. A problem is
//! judged again if its fingerprint differs from the one that it was last judged at, so it does not
//! matter how an editor saves, or what else it writes.

mod fingerprint;
mod folders;
mod message;
mod round;
mod tree;
mod watcher;

pub use watcher::Watch;
