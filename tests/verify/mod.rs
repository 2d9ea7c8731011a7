//! Tests `judge verify`, and the ICPC packages that it is mostly used on.

mod multi_pass;
mod odd_packages;
mod package_programs;
mod package_yaml;
mod packages;
mod problems;
mod submission_rules;
mod subtasks;
mod unsupported_packages;
mod whole_reports;
