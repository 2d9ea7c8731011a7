//! What is kept of a run, to show the user why it got its verdict.

use std::path::PathBuf;

use base::units::Bytes;
use serde::Serialize;

use crate::comparison::Mismatch;
use crate::transcript::Transcript;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Evidence {
    pub input: Preview,
    pub output: Preview,
    pub mismatch: Option<Mismatch>,
    pub transcript: Option<Transcript>,
    /// Where the whole output is kept.
    pub output_file: Option<PathBuf>,
    /// The input's own file is looked up only for an HTML report. An inline input has none.
    pub input_file: Option<PathBuf>,
    /// An input that is longer than its preview, if an HTML report has room for the whole of it.
    pub whole_input: Option<Vec<u8>>,
    /// The answer gets a preview only for an HTML report.
    pub answer: Option<Preview>,
    /// The SVG that the picture program drew for an HTML report, or why it drew none.
    pub picture: Option<Result<Vec<u8>, String>>,
}

/// The start of a text that may be large.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Preview {
    pub start: Vec<u8>,
    /// The size of the whole text.
    pub size: Bytes,
}

impl Preview {
    pub fn is_whole(&self) -> bool {
        self.size.0 <= self.start.len() as u64
    }
}
