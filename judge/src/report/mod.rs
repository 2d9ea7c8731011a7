//! Turns events into text and JSON. Results go to standard output, and all else to standard error.

mod console;
mod diff;
mod failure;
mod json;
mod rerun;
mod stress;
pub mod style;
mod text;

pub use console::{Console, print_error, print_notice, print_warning};
pub use json::Json;
pub use rerun::Rerun;
pub use stress::{StressConsole, stress_report};
pub use text::Text;
