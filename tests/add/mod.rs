//! Tests `judge add`.

mod cases;
