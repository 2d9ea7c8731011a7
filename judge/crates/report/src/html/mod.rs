//! `--report`: one web page that needs no other file.

mod detail;
mod diff;
mod page;
mod reporter;
mod rows;

pub use reporter::Html;
