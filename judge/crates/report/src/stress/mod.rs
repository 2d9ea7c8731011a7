//! `judge stress` in words: its progress, and what it found.

mod console;
mod words;

pub use console::StressConsole;
pub use words::stress_report;
