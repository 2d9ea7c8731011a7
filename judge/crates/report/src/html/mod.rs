//! `--report`: one web page that needs no other file.

mod detail;
mod diff;
mod page;
mod reporter;
mod rows;
mod score_chart;
mod stderr;

pub use reporter::{Html, write_page};
