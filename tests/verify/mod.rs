//! Tests `judge verify`, and the ICPC packages that it is mostly used on.

mod included_files;
mod library_checker;
mod multi_pass;
mod odd_packages;
mod package_programs;
mod package_yaml;
mod packages;
mod polygon;
mod problems;
mod submission_rules;
mod subtasks;
mod unsupported_packages;
mod whole_reports;
mod zipped;
