//! Settings: languages, sites, and the limits and comparison of a problem.

mod acceptance;
mod file;
mod language;
mod library;
#[cfg(test)]
mod reference_tests;
mod settings;
mod site;
mod workspace;

pub use acceptance::{OverLimit, RustVersion, SourceSize};
pub use file::quoted;
pub use settings::{CompareKeys, IoKeys, LimitKeys, ProblemFile, Settings};
pub use site::Site;
pub use workspace::{Workspace, user_folder};

pub const WORKSPACE_FILE: &str = "judge.toml";
pub const PROBLEM_FILE: &str = "problem.toml";
