//! Has a problem's picture program draw an output.

use std::fs;
use std::path::Path;

use base::error::{Context, Result};
use model::{Case, Io, Verdict};
use runner::Cancel;

use super::{Call, Fault, Runnable, Worker};

impl Worker<'_> {
    /// Puts the output that the worker holds at `path`, as a checker would be given it.
    pub fn copy_output(&mut self, path: &Path, raw: bool) -> Result<()> {
        fs::rename(self.output_file(raw)?, path).doing("store the output")
    }

    /// The SVG that `picture` prints for the case and the file `output`.
    pub fn draw(
        &mut self,
        picture: &Runnable,
        case: &Case,
        output: &Path,
        raw: bool,
        cancel: Cancel<'_>,
    ) -> Result<Result<Vec<u8>, Fault>> {
        let [input, _] = self.case_files(case, raw)?;
        let arguments = &[&input, output].map(|path| path.to_string_lossy().into_owned());
        let call = Call { program: picture, arguments, input: None, io: &Io::default() };
        Ok(self.capture(call, cancel)?.and_then(|svg| match memchr::memmem::find(&svg, b"<svg") {
            Some(_) => Ok(svg),
            None => Err(Fault { verdict: Verdict::WrongAnswer, message: "printed no SVG".into() }),
        }))
    }
}
