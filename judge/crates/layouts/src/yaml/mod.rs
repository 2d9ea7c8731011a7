//! Reads a YAML file into typed structs, with the file and the line in every error.
//!
//! This module is built on the `yaml-rust2` parser, because no serde crate fits. `serde_norway` and
//! `serde_yaml_ng` cannot give the line of a value once it is parsed, which errors such as "this is
//! not supported" need. `serde-saphyr` can, but it takes about seven times as long to compile, and
//! every user pays for that on the first `cargo run`.

pub mod decode;
pub mod node;
mod parser;

use std::path::Path;

use base::error::Result;

pub(crate) use self::decode::{Entries, FromYaml, Lazy, Located, Mapping, Words, mapping, one_of};
pub use self::node::Node;
use crate::config::read_settings_file;

/// Reads the file at `path` as a `T`. A missing file is read as an empty one.
pub fn read<T: FromYaml>(path: &Path) -> Result<T> {
    T::from_yaml(&read_tree(path)?)
}

/// Reads a file whose keys are its author's own names.
pub fn read_tree(path: &Path) -> Result<Node> {
    parser::parse(&read_settings_file(path)?, path)
}
