//! Tests `judge add`.

mod cases;
mod whole_reports;
