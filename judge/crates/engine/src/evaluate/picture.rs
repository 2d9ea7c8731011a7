//! Has a problem's picture program draw an output.

use std::path::Path;

use base::error::Result;
use model::{Io, Verdict};
use runner::Cancel;

use super::capture::{Captured, ProgramFailure, capture};
use super::case::CaseOnDisk;
use super::runnable::Runnable;
use super::worker::Worker;

/// The SVG that `picture` prints for the case and the file `output`.
pub fn draw(
    worker: &mut Worker<'_>,
    picture: &Runnable,
    case: &CaseOnDisk,
    output: &Path,
    raw: bool,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    let input = worker.staging.input_path(case, raw)?;
    let command = picture.command(&case.rules, vec![input.into(), output.into()]);
    Ok(match capture(worker, picture, &command, &Io::default(), None, cancel)? {
        Captured::Output(text) if memchr::memmem::find(&text, b"<svg").is_none() => {
            let message = "printed no SVG".into();
            Captured::Failed(ProgramFailure { verdict: Verdict::WrongAnswer, message })
        }
        captured => captured,
    })
}
