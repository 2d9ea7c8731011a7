//! The files that programs are given: a case's own if they are clean, and else copies.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::text::{self, LineFeeds, Spool};
use model::{Case, Io};
use runner::Input;

use super::Worker;

/// The places of a worker's copies.
const INPUT: usize = 0;
const OUTPUT: usize = 1;
const ANSWER: usize = 2;

impl Worker<'_> {
    /// The input at `path`, as a file that a program can be given.
    pub(super) fn stage(&mut self, path: &Path, raw: bool) -> Result<File> {
        match self.clean_file(path, raw, INPUT)? {
            (_, Some(file)) => Ok(file),
            (copy, None) => File::open(&copy).doing_to("read", &copy),
        }
    }

    /// The file at `path`, and open, if it is clean; else a clean copy.
    fn clean_file(
        &mut self,
        path: &Path,
        raw: bool,
        slot: usize,
    ) -> Result<(PathBuf, Option<File>)> {
        let file = File::open(path).doing_to("read", path)?;
        if raw || text::is_clean(&file, &mut self.buffer).doing_to("read", path)? {
            return Ok((path.to_owned(), Some(file)));
        }
        let copy =
            text::open(file).and_then(|text| copy(&mut self.copies[slot], text, &mut self.buffer));
        Ok((copy.doing_to("make a clean copy of", path)?, None))
    }

    /// Gives `input` to the next program in the way that `io` says.
    pub(super) fn deliver(&self, mut input: File, io: &Io) -> Result<Input> {
        let Some(name) = &io.input_file else {
            return Ok(if io.input_stays_open {
                Input::Unending(input)
            } else {
                Input::File(input)
            });
        };
        let path = self.scratch.path().join(name);
        File::create(&path)
            .and_then(|mut file| io::copy(&mut input, &mut file))
            .doing_to("write", &path)?;
        Ok(Input::Empty)
    }

    /// The input and the answer, as a helper is given them. A missing answer is an empty file.
    pub(super) fn case_files(&mut self, case: &Case, raw: bool) -> Result<[PathBuf; 2]> {
        let input = self.clean_file(&case.input, raw, INPUT)?.0;
        let answer = match &case.answer {
            Some(answer) => self.clean_file(answer, raw, ANSWER)?.0,
            None => copy(&mut self.copies[ANSWER], io::empty(), &mut self.buffer)
                .doing("write a file")?,
        };
        Ok([input, answer])
    }

    /// The output that the worker holds, as a checker is given it.
    pub(super) fn output_file(&mut self, raw: bool) -> Result<PathBuf> {
        let output = self.output.read_from(0).and_then(|output| {
            let output = if raw { output } else { Box::new(LineFeeds::new(output)) };
            copy(&mut self.copies[OUTPUT], output, &mut self.buffer)
        });
        output.doing("store the output")
    }
}

/// What a program wrote at `path`. A link, which could lead to the answer, is no output.
pub(super) fn written_file(path: &Path) -> Box<dyn Read> {
    match runner::files::open_regular(path) {
        Some(file) => Box::new(file),
        None => Box::new(io::empty()),
    }
}

/// Makes `spool` a file that holds `text`.
fn copy(spool: &mut Spool, text: impl Read, buffer: &mut [u8]) -> io::Result<PathBuf> {
    spool.clear();
    spool.fill(text, buffer)?;
    spool.as_file().map(Path::to_owned)
}
