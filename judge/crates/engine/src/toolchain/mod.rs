//! Turns a source into a program, by way of the cache.

mod builder;
mod cache;
mod compilation;
mod compiler;
mod header;
mod inputs;
mod libraries;
mod neighbours;
mod placeholders;
mod program;
mod recipe;
mod scripted;
mod source_files;
mod stage;
mod tool;

pub use builder::Builder;
pub use cache::{Cache, key_of, size_of_tree};
pub use compilation::{BuildRequest, Compilation, does_not_compile, files_named_in};
pub use program::Program;
pub use tool::{ask, missing_tool, on_path, version_of};
