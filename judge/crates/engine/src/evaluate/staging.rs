//! The files that programs are given: a case's own if they are clean, and else clean copies.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base::error::{Context, Result};
use base::text::{self, BLOCK_SIZE, CrlfToLf, Spool};
use runner::ScratchRoot;

use super::case::CaseOnDisk;

/// Each copy lasts until the next one of its kind is made. If `raw` is set, no case file is copied.
pub struct Staging {
    input: Spool,
    output: Spool,
    answer: Spool,
    pass_input: Spool,
    buffer: Vec<u8>,
}

impl Staging {
    pub fn new(root: &ScratchRoot) -> Self {
        let spool = || Spool::new(root.new_path());
        Self {
            input: spool(),
            output: spool(),
            answer: spool(),
            pass_input: spool(),
            buffer: vec![0; BLOCK_SIZE],
        }
    }

    /// Opens the input at `path`, for a program's standard input.
    pub fn open_input(&mut self, path: &Path, raw: bool) -> Result<File> {
        match clean_file(path, raw, &mut self.input, &mut self.buffer)? {
            CleanFile::Original(file) => Ok(file),
            CleanFile::Copy(copy) => File::open(&copy).doing_to("read", &copy),
        }
    }

    pub fn input_path(&mut self, case: &CaseOnDisk, raw: bool) -> Result<PathBuf> {
        clean_path(&case.input, raw, &mut self.input, &mut self.buffer)
    }

    /// A case with no answer gets an empty file.
    pub fn answer_path(&mut self, case: &CaseOnDisk, raw: bool) -> Result<PathBuf> {
        match &case.answer {
            Some(answer) => clean_path(answer, raw, &mut self.answer, &mut self.buffer),
            None => copy(&mut self.answer, io::empty(), &mut self.buffer).doing("write a file"),
        }
    }

    /// A copy of the `input` that a helper wrote for a later pass.
    pub fn pass_input_path(&mut self, input: impl Read) -> Result<PathBuf> {
        copy(&mut self.pass_input, input, &mut self.buffer).doing("store the next pass's input")
    }

    /// A file that holds `text`. It takes the place of the last output.
    pub fn text_path(&mut self, text: &str) -> Result<PathBuf> {
        copy(&mut self.output, text.as_bytes(), &mut self.buffer).doing("write a file")
    }

    /// A copy of a solution's `output`, as a checker is given it.
    pub fn output_path(&mut self, output: &Spool, raw: bool) -> Result<PathBuf> {
        let path = output.read_from(0).and_then(|output| {
            let output = if raw { output } else { Box::new(CrlfToLf::new(output)) };
            copy(&mut self.output, output, &mut self.buffer)
        });
        path.doing("store the output")
    }
}

enum CleanFile {
    Original(File),
    Copy(PathBuf),
}

fn clean_file(path: &Path, raw: bool, spool: &mut Spool, buffer: &mut [u8]) -> Result<CleanFile> {
    let file = File::open(path).doing_to("read", path)?;
    if raw || text::is_clean(&file, buffer).doing_to("read", path)? {
        return Ok(CleanFile::Original(file));
    }
    let copy = text::open(file).and_then(|text| copy(spool, text, buffer));
    copy.doing_to("make a clean copy of", path).map(CleanFile::Copy)
}

fn clean_path(path: &Path, raw: bool, spool: &mut Spool, buffer: &mut [u8]) -> Result<PathBuf> {
    Ok(match clean_file(path, raw, spool, buffer)? {
        CleanFile::Original(_) => path.to_owned(),
        CleanFile::Copy(copy) => copy,
    })
}

/// Makes `spool` a file that holds `text`.
fn copy(spool: &mut Spool, text: impl Read, buffer: &mut [u8]) -> io::Result<PathBuf> {
    spool.clear();
    spool.fill(text, buffer)?;
    spool.as_file().map(Path::to_owned)
}

/// Reads what a program wrote at `path`. A link, which could lead to the answer, reads as empty.
pub fn written_file(path: &Path) -> Box<dyn Read> {
    match runner::files::open_regular(path) {
        Some(file) => Box::new(file),
        None => Box::new(io::empty()),
    }
}
