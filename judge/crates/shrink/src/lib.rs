//! Makes a failing input smaller. It runs no program.
//!
//! An input and a predicate go in, and a smaller input that still fails comes out. The caller holds
//! the input and the predicate in an [`Oracle`], which may test several guesses at once, and hands
//! that to [`run`].
//!
//! Nothing here knows the input's format. Each *pass* guesses at smaller inputs, and the oracle
//! rejects those that are invalid or that no longer fail. A guess is adopted only if it is
//! [simpler](is_simpler) than the best so far, so shrinking always ends.
//!
//! With no predicate, but an answer to the whole input, [`locate`] finds the one test that fails.

mod blocks;
mod characters;
mod chunks;
mod deletion;
mod document;
mod elements;
mod list;
mod locate;
mod numbers;
mod oracle;
mod passes;
mod renumbering;
mod structure;
#[cfg(test)]
mod tests;

pub use locate::{Printed, Solution, WrongRun, locate, locate_abort};
pub use oracle::{Guesses, Oracle, Position, Validation, is_simpler};
pub use passes::run;
