//! Validates a key of `[libraries]`, which is the name under which solutions import a crate.

use serde::Deserialize;

const RESERVED: [&str; 8] = ["_", "std", "core", "alloc", "crate", "self", "super", "Self"];

/// A library's name. Each `-` is replaced by `_`, as Cargo does.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(pub String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let name = written.replace('-', "_");
        let is_identifier = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_identifier || RESERVED.contains(&name.as_str()) {
            return Err(format!("`{written}` cannot be the name of a Rust library"));
        }
        Ok(Self(name))
    }
}
