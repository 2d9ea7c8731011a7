//! What is kept of a run, to show the user why it got its verdict.

use std::path::PathBuf;

use base::units::Bytes;
use serde::Serialize;

use crate::comparison::Mismatch;
use crate::transcript::Transcript;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Evidence {
    pub input: Sample,
    pub output: Sample,
    pub mismatch: Option<Mismatch>,
    pub transcript: Option<Transcript>,
    /// Where the whole output is kept.
    pub kept: Option<PathBuf>,
    /// The answer is sampled only for an HTML report.
    pub answer: Option<Sample>,
    /// The SVG that the picture program drew for an HTML report, or why it drew none.
    pub picture: Option<Result<Vec<u8>, String>>,
}

/// The start of a text that may be large.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sample {
    pub start: Vec<u8>,
    /// The size of the whole text.
    pub size: Bytes,
}
