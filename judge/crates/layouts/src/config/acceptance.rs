//! What a site takes as a submission: which languages, how large, and for which compiler.

use std::fmt::{self, Display};
use std::str::FromStr;

use model::Bytes;
use serde::Deserialize;

/// One language in a site's `accepts`.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected the language's name in the site's menu, true or false")]
pub enum Accepts {
    Labelled(String),
    Plainly(bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OverLimit {
    #[default]
    Refuse,
    /// For a limit that is a guess.
    Warn,
}

/// The size of a source, in the unit that a site counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum SourceSize {
    Bytes(u64),
    Characters(u64),
}

impl SourceSize {
    /// The size of `text`, in the same unit as this one.
    pub fn measure(self, text: &str) -> Self {
        match self {
            Self::Bytes(_) => Self::Bytes(text.len() as u64),
            Self::Characters(_) => Self::Characters(text.chars().count() as u64),
        }
    }

    pub fn holds(self, text: &str) -> bool {
        self.measure(text).count() <= self.count()
    }

    pub fn count(self) -> u64 {
        let (Self::Bytes(count) | Self::Characters(count)) = self;
        count
    }
}

impl TryFrom<String> for SourceSize {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let plain = text.trim().to_lowercase();
        let size = match ["characters", "chars"].iter().find_map(|unit| plain.strip_suffix(unit)) {
            Some(count) => count.trim().parse().ok().filter(|&n| n > 0).map(Self::Characters),
            // A bare number is MiB in other keys, and nobody would mean that here.
            None if !plain.ends_with(char::is_alphabetic) => None,
            None => plain.parse().ok().map(|Bytes(count)| Self::Bytes(count)),
        };
        size.ok_or_else(|| {
            format!("`{text}` is not a size; write it like 40KB, 65535B or 100000 characters")
        })
    }
}

impl Display for SourceSize {
    /// Exactly, so that a size just over a limit is not shown as the limit itself.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = self.count().to_string();
        for place in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert(place, ',');
        }
        let plural = if self.count() == 1 { "" } else { "s" };
        match self {
            Self::Bytes(_) => write!(f, "{digits} byte{plural}"),
            Self::Characters(_) => write!(f, "{digits} character{plural}"),
        }
    }
}

/// A release of Rust. Patch releases add nothing to the language, so they count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
    /// The compiler's `flags`, with this edition in place of any other.
    pub(super) fn put_in(self, flags: &mut Vec<String>) {
        if let Some(at) = flags.iter().position(|flag| flag == "--edition") {
            flags.drain(at..flags.len().min(at + 2));
        }
        flags.retain(|flag| !flag.starts_with("--edition="));
        flags.push(format!("--edition={self}"));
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

    fn size(text: &str) -> Result<String, String> {
        SourceSize::try_from(text.to_owned()).map(|size| size.to_string())
    }

    #[test]
    fn a_source_size_is_read_with_its_unit_and_shown_exactly() {
        assert_eq!(size("40KB").unwrap(), "40,960 bytes");
        assert_eq!(size("1 MiB").unwrap(), "1,048,576 bytes");
        assert_eq!(size("1B").unwrap(), "1 byte");
        assert_eq!(size("999B").unwrap(), "999 bytes");
        assert_eq!(size("100000 characters").unwrap(), "100,000 characters");
        for text in ["", "65536", "0 chars", "-1KB", "1.5 chars", "3 lines"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn characters_are_not_bytes() {
        assert!(SourceSize::Characters(3).holds("é日♞"));
        assert!(!SourceSize::Characters(2).holds("é日♞"));
        assert!(SourceSize::Bytes(8).holds("é日♞"));
        assert!(!SourceSize::Bytes(7).holds("é日♞"));
    }

    #[test]
    fn versions_are_ordered_as_numbers_and_ignore_the_patch() {
        let version = |text: &str| text.parse::<RustVersion>().unwrap();
        assert!(version("1.9") < version("1.89") && version("1.89") < version("1.100"));
        assert_eq!(version("1.90.1-x86_64-apple-darwin"), version("1.90"));
    }

    #[test]
    fn an_edition_replaces_another_however_that_is_spelt() {
        for old in [&["--edition", "2024", "-O"][..], &["-O", "--edition=2024"], &["-O"]] {
            let mut flags = old.iter().map(|&flag| flag.to_owned()).collect();
            RustEdition::E2018.put_in(&mut flags);
            assert_eq!(flags, ["-O", "--edition=2018"]);
        }
    }
}
