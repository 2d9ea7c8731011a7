//! Makes the file to paste into a site: bundles it, checks the site's rules, judges the file
//! itself, and hands it over.

mod bundling;
mod clipboard;
mod clippy;
mod crates;
mod destination;
mod draft;
mod edition;
mod judging;
mod object_file;
mod rules;
mod rust_version;
mod saving;
mod submission;
mod submitter;
mod through_c;

pub use clipboard::Clipboard;
pub use destination::Destination;
pub use submitter::{Delivery, Submitter};
