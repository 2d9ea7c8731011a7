//! Reads settings, finds the problems that the user named, and loads them into the model.
//!
//! A [`Finder`] turns a name into [`Target`]s. [`load`] looks up the target's layout in `table.rs`,
//! reads the problem with it, and applies the command line's [`Overrides`] to make a
//! [`model::Request`]. The [`cases`] module also saves new cases.

pub mod cases;
mod cms;
pub mod config;
mod finder;
mod heuristic;
mod library_checker;
pub mod listing;
mod loaded_problem;
mod loose;
mod loose_sources;
mod misnamed;
mod native;
mod overrides;
mod package;
mod polygon;
mod scan;
pub mod sources;
mod table;
mod target;
mod yaml;

pub use crate::finder::{Finder, TargetResult};
pub use crate::overrides::{Overrides, load, load_found, load_solution};
pub use crate::package::is_package;
pub use crate::scan::problems_in;
pub use crate::table::is_problem;
pub use crate::target::Target;
