//! Builds programs, and judges them on cases.

pub mod evaluate;
pub mod schedule;
pub mod toolchain;
