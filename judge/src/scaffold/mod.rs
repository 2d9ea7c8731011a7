//! Makes workspaces, problems and cases, without ever replacing a file of the user's.

#![allow(dead_code, unused_imports)]

mod save;
mod write;

pub use save::save_case;
pub use write::create_new;
