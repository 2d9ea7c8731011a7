//! Tests `judge stress`.

mod search;
mod shipped;
mod shrinking;
mod whole_reports;
