//! The size of a source file, as a site counts it.

use std::fmt::{self, Display};

use base::units::Bytes;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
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

    /// Whether `text` is within this size.
    pub fn admits(self, text: &str) -> bool {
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
    /// The count is exact, so that a size just over a limit is not shown as the limit itself.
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
        assert!(SourceSize::Characters(3).admits("é日♞"));
        assert!(!SourceSize::Characters(2).admits("é日♞"));
        assert!(SourceSize::Bytes(8).admits("é日♞"));
        assert!(!SourceSize::Bytes(7).admits("é日♞"));
    }
}
