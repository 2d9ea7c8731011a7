//! Turns events into text, JSON and HTML. Only results go to standard output.

mod command;
mod console;
mod diff;
mod expectation;
mod failure;
mod formatting;
mod html;
mod json;
mod kind;
mod live_console;
mod notice;
mod print;
mod scaffold;
mod score;
mod stress;
pub mod style;
mod submit;
mod text;
mod verbosity;
mod versus;

pub use crate::command::{CommandPrefix, Rerun, flag_words};
pub use crate::console::Console;
pub use crate::html::Html;
pub use crate::json::Json;
pub use crate::kind::ReportKind;
pub use crate::live_console::LiveConsole;
pub use crate::print::{print, print_error, print_notice, print_warning};
pub use crate::scaffold::{Additions, print_steps};
pub use crate::stress::{shrink_report, stress_report};
pub use crate::submit::{ReportStream, SubmitConsole};
pub use crate::text::Text;
pub use crate::verbosity::Verbosity;
pub use crate::versus::VersusReport;
