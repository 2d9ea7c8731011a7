//! Looks for an input on which a solution fails, makes it small, and saves it as a case.

mod inputs_seen;
mod options;
mod programs;
mod run;
mod scratch_file;
mod search;
mod seeding;
mod session;
mod shrinking;
mod sizes;
mod worker;
mod workers;

pub use options::StressOptions;
pub use run::run;
