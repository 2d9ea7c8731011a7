//! Carries out requests: many cases on many cores, reported in a stable order.

mod artifacts;
mod collector;
mod grading;
mod kept_outputs;
mod policy;
mod prepare;
mod run;
mod scheduler;
mod selection;
mod shortcuts;
mod timing;

pub use run::run;
pub use scheduler::WORKERS_PER_JOB;
pub use selection::Selection;
pub use timing::limits_of;
