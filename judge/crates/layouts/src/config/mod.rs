//! Settings: languages, sites, and the limits and comparison of a problem.

mod file;
mod language;
mod library;
#[cfg(test)]
mod reference_tests;
mod settings;
mod site;
mod workspace;

pub use file::{PROBLEM_FILE, WORKSPACE_FILE, quoted};
pub use settings::{CompareKeys, IoKeys, LimitKeys, ProblemFile, Settings, SettingsStack};
pub use site::{OverLimit, Site};
pub use workspace::{Workspace, user_folder};
