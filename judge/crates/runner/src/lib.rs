//! Runs one program under limits, and leaves none of its processes behind.
//!
//! A [`Pool`] starts a [`Launch`] and returns a [`Running`] program, which ends as [`Finished`].
//! Everything that depends on the operating system is in the `system` module.

mod bounds;
mod channel;
mod command;
mod core_slots;
mod crash;
mod dialogue;
mod ending;
mod error_log;
pub mod files;
mod folder_lock;
mod input_feeder;
mod launch;
mod poller;
mod pool;
mod remove_tree;
mod running;
mod sandbox;
mod scratch;
mod start_scripts;
mod streams;
mod system;
mod turn_clock;
mod turn_timer;

pub use bounds::{Bound, Bounds, MAX_PROCESSES, MAX_THREADS};
pub use command::Command;
pub use crash::Crash;
pub use dialogue::{Dialogue, DialogueProgram, DialogueResult};
pub use ending::{Ending, Finished};
pub use folder_lock::FolderLock;
pub use launch::{Cancel, Input, Launch, Output};
pub use pool::Pool;
pub use remove_tree::remove_tree;
pub use running::Running;
pub use sandbox::Sandbox;
pub use scratch::{Scratch, ScratchRoot};
pub use start_scripts::{StartRecord, StartScripts};
pub use system::{Confinement, Descendant, Protections, raise_open_file_limit, serve_if_runner};
pub use turn_clock::{Overrun, OverrunKind};
