//! Tests `judge verify`, and the ICPC packages that it is mostly used on.

mod package_programs;
mod package_yaml;
mod packages;
mod problems;
mod unsupported_packages;
mod whole_reports;
