//! Runs a solution once, on the judge's own streams and with no verdict.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base::error::{Context, Result};
use model::Io;
use runner::{Ending, Input, Output};

use super::staging::written_file;
use super::{Runnable, Worker, ending};

pub struct Execution {
    pub ending: Ending,
    /// The ending in words, if it was no exit of the program's own.
    pub failure: Option<String>,
    /// What it wrote, for a problem whose output is a file.
    pub output_file: Option<Box<dyn Read>>,
}

impl Worker<'_> {
    /// `input` takes the place of the judge's standard input.
    pub fn execute(
        &mut self,
        solution: &Runnable,
        io: &Io,
        input: Option<&Path>,
    ) -> Result<Execution> {
        let io = &Io { input_stays_open: false, ..io.clone() };
        let input = match (input, &io.input_file) {
            (Some(path), _) if path.is_file() => Some(self.stage(path, io.raw)?),
            (Some(path), _) => Some(File::open(path).doing_to("read", path)?),
            (None, Some(_)) => Some(runner::files::standard_input().doing("read the input")?),
            (None, None) => None,
        };
        let input = input.map_or(Ok(Input::Inherited), |input| self.deliver(input, io))?;
        let running = self.start(solution, &solution.command, input, Output::Inherited, &|| false);
        let finished = running?.finish()?;
        let has_exited = matches!(finished.ending, Ending::Exited(_));
        let failure = ending::failure(&finished, solution, io).filter(|_| !has_exited);
        let output_file = io.output_file.as_ref().map(|name| self.scratch.path().join(name));
        Ok(Execution {
            ending: finished.ending,
            failure: failure.map(|failure| failure.message),
            output_file: output_file.as_deref().map(written_file),
        })
    }
}
