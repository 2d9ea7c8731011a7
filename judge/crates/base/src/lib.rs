//! What every other crate needs: errors, paths, units, threads, and reading and writing text.

pub mod error;
pub mod files;
pub mod paths;
pub mod text;
pub mod threads;
pub mod units;
