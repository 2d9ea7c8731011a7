//! Turns events into text, JSON and HTML. Only results go to standard output.

mod command;
mod console;
mod diff;
mod failure;
mod html;
mod json;
mod scaffold;
mod stress;
pub mod style;
mod submit;
mod text;

pub use command::{Caller, Rerun, flag_words};
pub use console::{Console, print, print_error, print_notice, print_warning};
pub use html::Html;
pub use json::Json;
pub use scaffold::{Additions, print_steps};
pub use stress::{StressConsole, stress_report};
pub use submit::SubmitConsole;
pub use text::Text;
