//! End-to-end tests, which drive the built binary as a user does.

mod support;

mod add;
mod bad_input;
mod bundling;
mod cache;
mod case_files;
mod checkers;
mod commands;
mod comparison;
mod daily_loop;
mod html;
mod html_browser;
mod languages;
mod layouts;
mod libraries;
mod listen;
mod new;
mod packages;
mod packages_programs;
mod packages_unsupported;
mod report;
mod settings;
mod shipped;
mod stress;
mod stress_shipped;
mod stress_shrinking;
mod submit;
mod submit_output;
mod submit_rules;
mod targets;
mod tutorial;
mod verdicts;
mod verify;

// These look for processes in `/proc`.
#[cfg(target_os = "linux")]
mod endings;
mod false_passes;
mod interactive;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
#[cfg(target_os = "linux")]
mod rust_to_c;
mod sandbox;
#[cfg(target_os = "linux")]
mod soak;
mod watch;
