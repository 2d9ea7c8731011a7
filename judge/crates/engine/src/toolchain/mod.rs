//! Turns a source into a program, by way of the cache.

mod builder;
mod cache;
mod cargo;
mod companions;
mod compilation;
mod compiler;
mod dependencies;
mod depfile;
mod environment;
mod eviction;
mod fallbacks;
mod header;
mod imports;
mod inputs;
mod libraries;
mod main_file;
mod placeholders;
mod products;
mod program;
mod query;
mod recipe;
mod scripted;
mod source_files;
mod tool;

pub use builder::Builder;
pub use cache::{Cache, key_of};
pub use compilation::{BuildRequest, Compilation, does_not_compile, files_named_in};
pub use compiler::BuildScripts;
pub use eviction::size_of_tree;
pub use fallbacks::use_nearest_flags;
pub use program::Program;
pub use query::{Reply, query};
pub use tool::{missing_tool, on_path, version_of};
