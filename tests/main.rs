//! The end-to-end tests drive the built binary as a user does.
//!
//! Each command has a folder, so `cargo test --test end_to_end submit::` tests one command.
//! `support/` holds what the tests share, and `fixtures/` holds the programs that they judge.
//!
//! Only `portable/` runs on every system. The rest use shell scripts, signals and `/proc`.

mod support;

mod portable;

#[cfg(target_os = "linux")]
mod add;
#[cfg(target_os = "linux")]
mod build;
#[cfg(target_os = "linux")]
mod clean;
#[cfg(target_os = "linux")]
mod completions;
#[cfg(target_os = "linux")]
mod debug;
#[cfg(target_os = "linux")]
mod doctor;
#[cfg(target_os = "linux")]
mod exec;
#[cfg(target_os = "linux")]
mod listen;
#[cfg(target_os = "linux")]
mod new;
#[cfg(target_os = "linux")]
mod run;
#[cfg(target_os = "linux")]
mod shrink;
#[cfg(target_os = "linux")]
mod stress;
#[cfg(target_os = "linux")]
mod submit;
#[cfg(target_os = "linux")]
mod verify;
#[cfg(target_os = "linux")]
mod versus;
#[cfg(target_os = "linux")]
mod watch;

// These tests belong to no one command.
#[cfg(target_os = "linux")]
mod architecture;
#[cfg(target_os = "linux")]
mod compatibility;
#[cfg(target_os = "linux")]
mod project;
