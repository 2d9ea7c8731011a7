//! A key of `[libraries]`: the name by which solutions know a crate.

use serde::Deserialize;

const RESERVED: [&str; 8] = ["_", "std", "core", "alloc", "crate", "self", "super", "Self"];

/// With `-` read as `_`, as Cargo reads it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(pub String);

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let name = written.replace('-', "_");
        let is_word = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        match is_word && !RESERVED.contains(&name.as_str()) {
            true => Ok(Self(name)),
            false => Err(format!("`{written}` cannot be the name of a Rust library")),
        }
    }
}
