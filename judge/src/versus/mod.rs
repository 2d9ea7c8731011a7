//! Compares versions of a solution on the same inputs, until the evidence shows which is better.

mod contender;
mod fingerprints;
mod git;
mod measure;
mod merge;
mod notable;
mod options;
mod rounds;
mod run;
mod sequential;
#[cfg(test)]
mod simulation;
mod standings;
mod summary;
mod worker;

pub use contender::Contender;
pub use merge::merge;
pub use options::{MAX_CONTENDERS, MAX_RUNS, VersusOptions};
pub use run::run;
