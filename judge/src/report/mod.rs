//! Turns events into text, JSON and HTML. Only results go to standard output.

mod console;
mod diff;
mod failure;
mod html;
mod json;
mod rerun;
mod stress;
pub mod style;
mod text;

pub use console::{Console, print_error, print_notice, print_warning};
pub use html::Html;
pub use json::Json;
pub use rerun::Rerun;
pub use stress::{StressConsole, stress_report};
pub use text::Text;
