//! Tests `judge submit`.

mod bundling;
mod crates;
mod destination;
mod java;
mod judging;
mod libraries;
mod site_rules;
mod whole_reports;

// The generated C runs only on Linux.
#[cfg(target_os = "linux")]
mod rust_to_c;
