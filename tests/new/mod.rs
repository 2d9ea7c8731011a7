//! Tests `judge new`.

mod files;
mod templates;
