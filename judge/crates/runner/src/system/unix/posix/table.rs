//! Chooses how the system's table of processes is read.

#[cfg(target_os = "macos")]
pub use super::macos::all_processes;
#[cfg(not(target_os = "macos"))]
pub use super::ps::all_processes;
