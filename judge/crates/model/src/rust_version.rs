//! The releases and editions of Rust that sites have.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A release of Rust. Patch releases add nothing to the language, so they count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct RustVersion(u16);

impl FromStr for RustVersion {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let minor = text.strip_prefix("1.").and_then(|rest| rest.split(['.', '-']).next());
        let minor = minor.and_then(|minor| minor.parse().ok());
        minor.map(Self).ok_or_else(|| format!("`{text}` is not a version of Rust, like \"1.75\""))
    }
}

impl TryFrom<String> for RustVersion {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl Display for RustVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum RustEdition {
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl RustEdition {
    pub const ALL: [Self; 4] = [Self::E2015, Self::E2018, Self::E2021, Self::E2024];

    /// The first release of Rust that has this edition.
    pub fn first_release(self) -> RustVersion {
        RustVersion(match self {
            Self::E2015 => 0,
            Self::E2018 => 31,
            Self::E2021 => 56,
            Self::E2024 => 85,
        })
    }
}

impl Display for RustEdition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", *self as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_ordered_as_numbers_and_ignore_the_patch() {
        let version = |text: &str| text.parse::<RustVersion>().unwrap();
        assert!(version("1.9") < version("1.89") && version("1.89") < version("1.100"));
        assert_eq!(version("1.90.1-x86_64-apple-darwin"), version("1.90"));
    }
}
