//! Makes workspaces, problems and cases, without ever replacing a file of the user's.

mod add;
mod archive;
mod companion;
mod http;
mod import;
mod listener;
mod manifest;
mod markup;
mod names;
mod new;
mod plan;
mod receive;
mod settings;
mod slug;
mod templates;

pub use add::{Adder, Answers};
pub use import::CaseImport;
pub use listener::Listener;
pub use names::case_name;
pub use new::{NewProblem, new_problem};
pub use receive::receive;
pub use templates::{TemplateKind, check_template};
