//! Turns events into text and JSON. Results go to standard output, and all else to standard error.

mod console;
mod diff;
mod failure;
mod json;
mod rerun;
pub mod style;
mod text;

pub use console::{Console, print_error, print_notice, print_warning};
pub use json::Json;
pub use rerun::Rerun;
pub use text::Text;
