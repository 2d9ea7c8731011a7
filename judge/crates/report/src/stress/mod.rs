//! `judge stress` and `judge shrink` in words: their progress, and what they found.

mod given_case;
mod words;

pub use given_case::shrink_report;
pub use words::stress_report;
pub use words::{coverage, rate, size};
