//! Reads the settings: languages, sites, and the limits and comparison of a problem.

mod cargo;
mod file;
mod imported;
mod language;
mod library;
mod menu;
mod problem;
#[cfg(test)]
mod reference_tests;
mod settings;
mod site;
mod workspace;

pub use file::{PROBLEM_FILE, WORKSPACE_FILE, quoted};
pub(crate) use file::{SETTINGS_SIZE_LIMIT, read as read_toml, read_settings_file};
pub use imported::ImportedLimits;
pub use problem::{IoKeys, ProblemFile};
pub use settings::{CompareKeys, LimitKeys, Settings, SettingsStack};
pub use site::{OverLimit, Site};
pub use workspace::{Workspace, user_folder};
