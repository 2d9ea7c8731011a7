//! Makes workspaces, problems and cases, without ever replacing a file of the user's.

mod add;
mod archive;
mod companion;
mod http;
mod listener;
mod manifest;
mod names;
mod new;
mod offer;
mod plan;
mod receive;
mod templates;

pub use add::{Adder, Answers};
pub use listener::Listener;
pub use names::case_name;
pub use new::{Wish, new_problem};
pub use offer::Offer;
pub use receive::receive;
pub use templates::{Part, check_template};
