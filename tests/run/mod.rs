//! Tests `judge run`. The other commands build and judge as it does, so that is tested only here.

mod bad_input;
mod cache;
mod case_files;
mod checkers;
mod comparison;
mod compete;
mod crates;
mod false_passes;
mod folders;
mod heuristic;
mod html;
mod html_browser;
mod html_failures;
mod interactive;
mod languages;
mod layouts;
mod report;
mod scores;
mod secondary_languages;
mod settings;
mod targets;
mod toolchains;
mod verdicts;
mod waiting;
mod whole_reports;

// These tests look for processes in `/proc`.
#[cfg(target_os = "linux")]
mod cleanup;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod sites;
mod soak;
mod turns;
