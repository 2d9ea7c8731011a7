//! Runs one program on one case. For a solution, that gives one verdict.

mod capture;
mod case;
mod checker;
mod debug;
mod ending;
mod exec;
mod file_hints;
mod grader;
mod helper;
mod judgement;
mod judging;
mod picture;
mod protocol;
mod referee;
mod runnable;
mod setup;
mod site_hints;
mod staging;
mod task;
mod uncaught;
mod validator;
mod worker;

pub use capture::{Captured, ProgramFailure, generate, generate_as_described};
pub use case::CaseOnDisk;
pub use debug::debugger_command;
pub use exec::{Execution, execute};
pub use grader::ask_grader;
pub use judging::{TentativeResult, judge, preview_of_case_file};
pub use picture::draw;
pub use referee::{play_game, seed_of};
pub use runnable::{BuiltHelpers, Runnable};
pub use setup::JudgingSetup;
pub use site_hints::explain_errors;
pub use task::{solve, transcribe};
pub use validator::{Validation, validate};
pub use worker::Worker;
