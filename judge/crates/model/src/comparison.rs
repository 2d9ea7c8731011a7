//! How an output is compared with an answer, and where the two first differ.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub tolerance: Option<Tolerance>,
    pub ignore_case: bool,
    /// CRLF in an output is not taken for LF.
    pub strict_line_ends: bool,
    /// In the exact mode, an output may lack the answer's final newline, or add one that it lacks.
    pub optional_final_newline: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The bytes agree, CRLF and LF alike.
    Exact,
    /// The bytes agree, but for spaces at line ends and blank lines at the end.
    #[default]
    Lines,
    /// The bytes agree, but for white space at both ends of each line and of the whole text.
    Trimmed,
    /// The words agree.
    Tokens,
}

/// A number is right if it is within either bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl FromStr for Tolerance {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse() {
            // A smaller tolerance than this is lost in the rounding of `f64`.
            Ok(bound @ (0.0 | 1e-15..1.0)) => Ok(Self { absolute: bound, relative: bound }),
            _ => Err(format!(
                "`{text}` is not a tolerance; give 0, or a number from 1e-15 to below 1"
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Tolerance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        base::units::number_or_text(deserializer, "a tolerance such as 1e-6")
    }
}

/// The first difference that counts.
#[derive(Clone, Debug, Serialize)]
pub struct Mismatch {
    /// The tokens agree, and only white space differs.
    pub spacing_only: bool,
    /// One line that says where and what.
    pub summary: String,
    pub output: Excerpt,
    pub answer: Excerpt,
    /// The answer's nearest heading on or above the line of the mismatch.
    pub heading: Option<HeadingLine>,
}

/// A line that numbers a test, such as `Case #51:`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HeadingLine {
    pub line: u64,
    pub text: Vec<u8>,
}

/// One side's text around a mismatch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Excerpt {
    /// The mismatch's line, its column in characters, and its token on that line. All count from 1.
    pub line: u64,
    pub column: u64,
    pub token: u64,
    /// The starts of the few lines above.
    pub above: Vec<Vec<u8>>,
    /// The end of what precedes the mismatch on its line.
    pub line_prefix: Vec<u8>,
    /// The starts of the rest of that line and of a few more, each with its line feed if it has
    /// one.
    pub rest: Vec<Vec<u8>>,
    /// How many lines follow those.
    pub hidden_lines: u64,
}

impl Mismatch {
    /// The heading, unless the answer's excerpt shows it already.
    pub fn heading_above_excerpt(&self) -> Option<&HeadingLine> {
        let first_shown = self.answer.line - self.answer.above.len() as u64;
        self.heading.as_ref().filter(|heading| heading.line < first_shown)
    }
}
