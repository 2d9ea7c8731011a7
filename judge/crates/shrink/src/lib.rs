//! Makes a failing input smaller, while it stays valid and keeps its verdict.
//!
//! Nothing here knows an input's format. Each *pass* guesses at smaller inputs, and the validator
//! throws out the wrong guesses. A guess is taken only if it is [simpler](is_simpler), so shrinking
//! always ends.

mod blocks;
mod document;
mod dropping;
mod lists;
mod numbers;
mod passes;
mod symbols;
#[cfg(test)]
mod tests;

pub use passes::{Guesses, Oracle, Place, Vetting, is_simpler, run};
