//! Compares a program's output with the expected answer, in bounded memory.
//!
//! Two byte streams and a [`model::Comparison`] go in. What comes out is the first difference that
//! matters, as a [`model::Mismatch`], or nothing if the output is accepted.
//!
//! Most outputs equal their answers byte for byte, so the work has two steps.
//! [`Comparer::find_divergence`] checks only for equality while the output streams past, and stores
//! nothing. If it returns a [`Divergence`], [`Comparer::find_mismatch`] applies the comparison's
//! rules from there on.

mod comparer;
mod cursor;
mod decimal;
mod describe;
mod difference;
mod excerpt;
mod heading;
mod number;
mod shared_prefix;
#[cfg(test)]
mod tests;
mod white_space;

pub use comparer::{Comparer, Divergence, OpenAnswer};
