//! The end-to-end tests drive the built binary as a user does.
//!
//! Each command has a folder, so `cargo test --test end_to_end submit::` tests one command.
//! `support/` holds what the tests share, and `fixtures/` holds the programs that they judge.

mod support;

mod add;
mod build;
mod clean;
mod completions;
mod debug;
mod doctor;
mod exec;
mod listen;
mod new;
mod run;
mod shrink;
mod stress;
mod submit;
mod verify;
mod versus;
mod watch;

// These tests belong to no one command.
mod architecture;
mod compatibility;
mod project;
