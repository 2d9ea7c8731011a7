//! Tests that need only Rust, and so run on Linux, macOS and Windows.

mod commands;
mod games;
mod running;
