//! `judge submit` in words: a line for each step, its warnings, and an account of a failure.

mod console;
mod words;

pub use console::{ReportStream, SubmitConsole};
