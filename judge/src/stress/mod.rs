//! Looks for an input on which a solution fails, makes it small, and saves it as a case.

mod plan;
mod programs;
mod run;
mod scratch_file;
mod search;
mod shrinking;
mod sizes;
mod test;
mod worker;
mod workers;

pub use plan::Plan;
pub use run::run;
