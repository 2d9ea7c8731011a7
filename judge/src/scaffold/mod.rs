//! Makes workspaces, problems and cases, without ever replacing a file of the user's.

mod add;
mod archive;
mod companion;
mod http;
mod known;
mod listener;
mod manifest;
mod new;
mod offer;
mod receive;
mod save;
mod templates;
mod write;

use std::path::PathBuf;

pub use add::{Adder, Fate};
pub use listener::Listener;
pub use new::{Wish, new_problem};
pub use offer::Offer;
pub use receive::receive;
pub use save::{case_name, save_case};
pub use templates::{Part, check_template};

/// One thing that was done, or that the user should know.
#[derive(Debug)]
pub enum Step {
    Created(PathBuf),
    Edited(PathBuf),
    /// It was asked for, and is there already.
    Kept(PathBuf),
    Note(String),
    Warning(String),
}
