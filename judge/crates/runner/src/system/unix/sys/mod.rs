//! Safe wrappers for the system calls that `std` and `rustix` lack.
//!
//! All of this back end's `unsafe` code is in this folder. The compiler denies it elsewhere.

#[cfg(target_os = "linux")]
mod clone;
mod descriptors;
mod fork;
#[cfg(target_os = "linux")]
pub mod intercept;
#[cfg(target_os = "linux")]
pub mod landlock;
#[cfg(target_os = "macos")]
pub mod libproc;
#[cfg(target_os = "linux")]
mod pages;
mod plan;
mod processes;
#[cfg(target_os = "linux")]
mod shared_memory;
mod signals;

#[cfg(target_os = "linux")]
pub use clone::{ChildMemory, clone_and_exec};
pub use descriptors::{close_inherited, close_inherited_on_exec};
pub use fork::fork_and_exec;
#[cfg(target_os = "linux")]
pub use pages::release_read_only_pages;
pub use plan::SpawnPlan;
pub use processes::{Reaped, reap, reap_any_finished, session_of};
#[cfg(target_os = "linux")]
pub use processes::{cpu_clock, have_same_address_space};
pub use signals::block_signals;
