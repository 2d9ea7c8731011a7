//! End-to-end tests, which drive the built binary as a user does.

mod support;

mod add;
mod architecture;
mod bad_input;
mod bundling;
mod cache;
mod case_files;
mod checkers;
mod commands;
mod comparison;
mod compatibility;
mod daily_loop;
mod false_passes;
mod html;
mod html_browser;
mod interactive;
mod languages;
mod layouts;
mod libraries;
mod listen;
mod manual;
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
mod templates;
mod tutorial;
mod verdicts;
mod verify;
mod watch;

// These look for processes in `/proc`, or run code made for Linux.
#[cfg(target_os = "linux")]
mod endings;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod rust_to_c;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod soak;
