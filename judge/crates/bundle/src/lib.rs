//! Makes one file of a source and the user's own code that it needs. It runs no program.
//!
//! A [`model::Source`] goes in, and one text comes out, which a site can compile by itself. The
//! text is made by editing the user's own, so comments and formatting survive.
//!
//! | Language | What [`bundle()`] does |
//! |---|---|
//! | Rust | Inlines modules and `include!`s, and appends what is used of the libraries |
//! | C and C++ | Inlines the user's own headers |
//! | Java | Joins the files that are used, without their packages, and provides the class that the site runs |
//! | Python | Refuses a source that imports another of the user's files |
//!
//! [`minify()`] shortens a bundle that is over a site's size limit. [`crates`] and [`syntax`] tell
//! a build what it needs to know about a source.

mod bundler;
mod edits;
mod files;
mod includes;
mod java;
mod minify;
mod python;
mod rust;
pub mod syntax;

pub use bundler::{Bundle, Options, bundle};
pub use java::{JavaFile, JavaSources, java_sources};
pub use minify::{minify, minify_libraries};
pub use python::namesakes_of_standard_modules;
pub use rust::{Crate, Keep, Libraries, crates};
