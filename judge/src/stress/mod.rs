//! Looks for an input on which a solution fails, or takes a given one, makes it small, and saves it.

mod given_case;
mod inputs_seen;
mod options;
mod programs;
mod run;
mod saving;
mod search;
mod seeding;
mod session;
mod shrinking;
mod sizes;
mod worker;
mod workers;

pub use given_case::shrink_case;
pub use options::StressOptions;
pub use run::run;
