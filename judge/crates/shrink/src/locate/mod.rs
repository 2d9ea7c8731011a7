//! Finds the one test of a multi-test input that gives the wrong lines, with no brute.
//!
//! The solution itself says where the tests end. A line of the input is a *cut* if the part before
//! it prints the start of the output, the part after it prints the rest, and the part before it,
//! put in front of the whole input, prints both outputs in turn. The failing test lies between the
//! two neighbouring cuts whose outputs enclose the first wrong line.

mod aborted;
mod blame;
mod counted;
mod frame;
mod open_ended;
mod probe;
mod rows;
mod search;
#[cfg(test)]
mod tests;

pub use aborted::locate_abort;
pub use probe::{Printed, Solution};
pub use search::{WrongRun, locate};
