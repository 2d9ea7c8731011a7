//! Gives a Rust source the edition, the features and the crates of the Cargo package it lies in.

mod manifest;
mod package;

pub use manifest::Specification;
pub use package::{Package, Packages};
