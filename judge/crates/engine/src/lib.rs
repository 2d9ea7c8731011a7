//! Builds programs, and judges them on cases.
//!
//! From the bottom up: [`toolchain`] turns a source into a program, [`evaluate`] runs one solution
//! on one case, [`programs`] builds all that a problem needs by role, [`cases`] puts its cases on
//! disk, and [`schedule`] carries out whole requests on many cores.

pub mod cases;
mod context;
pub mod evaluate;
mod precompiling;
pub mod programs;
pub mod schedule;
pub mod toolchain;

pub use crate::context::{Engine, Options};
pub use crate::precompiling::WantedHeader;
