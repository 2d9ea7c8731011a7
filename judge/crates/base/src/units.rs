//! Times and sizes, as people type them and as the judge shows them.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{self, Deserialize, Deserializer, Visitor};

/// A time. A bare number is seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub Duration);

/// A size. A bare number is MiB, and MB means MiB, as on the sites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Bytes(pub u64);

impl Bytes {
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }
}

/// Splits `1.5 s` into its number and its lower-case unit.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim()[number.len()..].to_lowercase();
    Some((number.trim().parse().ok()?, unit))
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let invalid = || format!("`{text}` is not a time; write it like 2, 2.5s or 1500ms");
        let (number, unit) = number_and_unit(text).ok_or_else(invalid)?;
        let seconds = match unit.as_str() {
            "ms" | "msec" | "millisecond" | "milliseconds" => number / 1000.0,
            "" | "s" | "sec" | "secs" | "second" | "seconds" => number,
            "m" | "min" | "minute" | "minutes" => number * 60.0,
            "h" | "hour" | "hours" => number * 3600.0,
            _ => return Err(invalid()),
        };
        if !(0.001..=86_400.0).contains(&seconds) {
            return Err(format!("`{text}` is not between 1 ms and 24 hours"));
        }
        Ok(Self(Duration::from_micros((seconds * 1e6).round() as u64)))
    }
}

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let invalid = || format!("`{text}` is not a size; write it like 256, 256MB or 1GiB");
        let (number, unit) = number_and_unit(text).ok_or_else(invalid)?;
        let power = match unit.as_str() {
            "b" | "byte" | "bytes" => 0,
            "k" | "kb" | "kib" | "kilobyte" | "kilobytes" => 1,
            "" | "m" | "mb" | "mib" | "megabyte" | "megabytes" => 2,
            "g" | "gb" | "gib" | "gigabyte" | "gigabytes" => 3,
            _ => return Err(invalid()),
        };
        let bytes = number * 1024_f64.powi(power);
        if !(1.0..=1024_f64.powi(4)).contains(&bytes) {
            return Err(format!("`{text}` is not between 1 B and 1024 GiB; a bare number is MiB"));
        }
        Ok(Self(bytes.round() as u64))
    }
}

/// Rounds `value` to `decimals` places. Unlike `{:.1}`, the result prints with no trailing zero.
fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals)
}

impl Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rounding up keeps a time over the limit from being shown as the limit itself.
        let milliseconds = self.0.as_micros().div_ceil(1000);
        f.pad(&match milliseconds {
            ..1000 => format!("{milliseconds} ms"),
            _ => format!("{} s", milliseconds as f64 / 1000.0),
        })
    }
}

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = (self.0.max(1).ilog2() / 10).min(3);
        let value = rounded(self.0 as f64 / f64::from(1 << (10 * power)), 1);
        f.pad(&format!("{value} {}", ["B", "KiB", "MiB", "GiB"][power as usize]))
    }
}

/// A visitor that parses either a number or a string with `FromStr`.
struct NumberOrText<T> {
    /// What an error message says was expected.
    expected: &'static str,
    value: PhantomData<T>,
}

impl<T: FromStr<Err = String>> Visitor<'_> for NumberOrText<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

/// Deserializes a value that may be typed with or without quotes.
pub fn number_or_text<'de, T: FromStr<Err = String>, D: Deserializer<'de>>(
    deserializer: D,
    expected: &'static str,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(NumberOrText { expected, value: PhantomData })
}

impl<'de> Deserialize<'de> for Seconds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_or_text(deserializer, "a time such as 2 or \"1500ms\"")
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        number_or_text(deserializer, "a size such as 256 or \"1GiB\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_type_them() {
        for (text, milliseconds) in
            [("2", 2000), ("2.5", 2500), ("2s", 2000), (" 1500 ms ", 1500), ("1 Second", 1000)]
        {
            assert_eq!(text.parse(), Ok(Seconds(Duration::from_millis(milliseconds))), "{text}");
        }
    }

    #[test]
    fn megabytes_are_mebibytes() {
        for (text, mib) in [("256", 256), ("256MB", 256), ("1 GiB", 1024), ("65536 kb", 64)] {
            assert_eq!(text.parse(), Ok(Bytes::mib(mib)), "{text}");
        }
    }

    #[test]
    fn nonsense_and_extremes_are_refused() {
        for text in ["", "s", "0", "-1", "nan", "inf", "1e400", "2,5", "2 parsecs", "268435456"] {
            assert!(text.parse::<Seconds>().is_err(), "{text}");
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_time_just_over_a_limit_is_shown_as_over_it() {
        assert_eq!(Seconds(Duration::from_secs(2)).to_string(), "2 s");
        assert_eq!(Seconds(Duration::from_micros(2_000_001)).to_string(), "2.001 s");
    }

    #[test]
    fn sizes_are_shown_in_their_own_unit() {
        let shown = [0, 1536, 256 << 20, 2 << 40].map(|size| Bytes(size).to_string());
        assert_eq!(shown, ["0 B", "1.5 KiB", "256 MiB", "2048 GiB"]);
    }
}
