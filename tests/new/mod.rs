//! Tests `judge new`.

mod files;
mod templates;
mod whole_reports;
