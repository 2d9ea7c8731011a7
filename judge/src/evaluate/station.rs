//! One thread's place of work: its scratch folder and buffers, and the runs that use them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::{Runnable, ending};
use crate::compare::{Comparer, Divergence};
use crate::error::{Context, Result};
use crate::model::{Case, Io};
use crate::paths::folder_of;
use crate::process::{
    Cancel, Command, Ending, Finished, Input, Launch, Output, Pool, Running, Scratch, ScratchRoot,
};
use crate::text::{self, BLOCK, LineFeeds, Spool};

pub struct Station<'a> {
    pub(super) pool: &'a Pool,
    root: &'a ScratchRoot,
    pub(super) scratch: Scratch,
    /// An interactor's scratch folder, once one has been needed.
    pub(super) partner: Option<Scratch>,
    pub(super) comparer: Comparer,
    /// The last solution's output, unless that was its answer byte for byte.
    pub(super) output: Spool,
    /// Clean copies of the input, the output and the answer, for programs that are given files.
    copies: [Spool; 3],
    pub(super) buffer: Vec<u8>,
}

const INPUT: usize = 0;
const OUTPUT: usize = 1;
const ANSWER: usize = 2;

/// A case's input or answer, as programs and the comparer get it.
pub fn open_case_file(path: &Path, raw: bool) -> io::Result<Box<dyn Read>> {
    let file = File::open(path)?;
    if raw { Ok(Box::new(file)) } else { text::open(file) }
}

impl<'a> Station<'a> {
    pub fn new(pool: &'a Pool, root: &'a ScratchRoot) -> Result<Self> {
        let spool = || Spool::new(root.new_path());
        Ok(Self {
            pool,
            root,
            scratch: root.new_scratch()?,
            partner: None,
            comparer: Comparer::new(spool()),
            output: spool(),
            copies: [spool(), spool(), spool()],
            buffer: vec![0; BLOCK],
        })
    }

    /// Moves the output of the case that just failed to `path`.
    pub fn keep_output(&mut self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(folder_of(path))?;
        let kept = self.output.as_file().and_then(|file| fs::rename(file, path));
        self.output.clear();
        kept
    }

    /// Runs a solution on the judge's own streams, or with `input` in place of standard input.
    /// Returns how it ended, and in words if that was no exit of its own.
    pub fn execute(
        &mut self,
        solution: &Runnable,
        io: &Io,
        input: Option<&Path>,
    ) -> Result<(Ending, Option<String>)> {
        let io = &Io { input_stays_open: false, ..io.clone() };
        let input = match (input, &io.input_file) {
            (Some(path), _) if path.is_file() => {
                let file = self.stage(path, io.raw)?;
                self.deliver(file, io)?
            }
            (Some(path), _) => self.deliver(File::open(path).doing_to("read", path)?, io)?,
            (None, Some(_)) => {
                self.deliver(File::open("/dev/stdin").doing("read the input")?, io)?
            }
            (None, None) => Input::Inherited,
        };
        let never = &|| false;
        let finished =
            self.start(solution, &solution.command, input, Output::Inherited, never)?.finish()?;
        if let Some(name) = &io.output_file {
            io::copy(&mut written_file(&self.scratch.path().join(name)), &mut io::stdout())
                .doing("print the output")?;
        }
        let failure = ending::failure(&finished, solution, io);
        let failure = failure.filter(|_| !matches!(finished.ending, Ending::Exited(_)));
        Ok((finished.ending, failure.map(|failure| failure.message)))
    }

    /// Runs a solution by `command`, and holds its output against `answer` if there is one.
    pub(super) fn run_command(
        &mut self,
        solution: &Runnable,
        command: &Command,
        io: &Io,
        input: Option<&Path>,
        answer: Option<&Path>,
        cancel: Cancel<'_>,
    ) -> Result<(Finished, Option<Divergence>)> {
        self.scratch.make_empty()?;
        self.output.clear();
        let input = input.map(|input| self.stage(input, io.raw)).transpose()?;
        let input = input.map_or(Ok(Input::Empty), |input| self.deliver(input, io))?;
        let mut running = self.start(solution, command, input, Output::Piped, cancel)?;
        match &io.output_file {
            None => {
                let divergence = self.receive(&mut running, answer, io.raw)?;
                Ok((running.finish()?, divergence))
            }
            Some(name) => {
                let mut finished = running.finish()?;
                let limit = solution.limits.output.0;
                let mut written = written_file(&self.scratch.path().join(name)).take(limit + 1);
                let divergence = self.receive(&mut written, answer, io.raw)?;
                if written.limit() == 0 {
                    finished.ending = Ending::Stopped(crate::process::Bound::Output);
                }
                Ok((finished, divergence))
            }
        }
    }

    /// Runs a helper whose standard output is only more of its message, in the scratch folder as it is.
    pub(super) fn run_helper(
        &mut self,
        helper: &Runnable,
        arguments: &[OsString],
        input: Option<File>,
        cancel: Cancel<'_>,
    ) -> Result<Finished> {
        let mut command = helper.command.clone();
        command.arguments.extend(arguments.iter().cloned());
        let input = input.map_or(Input::Empty, Input::File);
        self.start(helper, &command, input, Output::Logged, cancel)?.finish()
    }

    fn start<'r>(
        &self,
        runnable: &Runnable,
        command: &'r Command,
        input: Input,
        output: Output,
        cancel: Cancel<'r>,
    ) -> Result<Running<'r>>
    where
        'a: 'r,
    {
        let (scratch, sandbox) = (&self.scratch, runnable.sandbox.as_ref());
        self.pool.start(Launch { command, scratch, folder: None, sandbox, input, output, cancel })
    }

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
    fn deliver(&self, mut input: File, io: &Io) -> Result<Input> {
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

    fn receive(
        &mut self,
        output: &mut dyn Read,
        answer: Option<&Path>,
        raw: bool,
    ) -> Result<Option<Divergence>> {
        let Some(answer) = answer else {
            return self
                .output
                .fill(output, &mut self.buffer)
                .doing("store the output")
                .map(|()| None);
        };
        let followed =
            self.comparer.follow(output, &|| open_case_file(answer, raw), &mut self.output);
        followed.doing_to("compare the output with", answer)
    }

    /// For an output that was never stored, since it equalled `answer`.
    pub(super) fn take_as_output(&mut self, answer: &Path, raw: bool) -> Result<()> {
        let copied =
            open_case_file(answer, raw).and_then(|text| self.output.fill(text, &mut self.buffer));
        copied.doing("store the output")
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

    /// The output that the station holds, as a checker is given it.
    pub(super) fn output_file(&mut self, raw: bool) -> Result<PathBuf> {
        let output = self.output.read_from(0).and_then(|output| {
            let output = if raw { output } else { Box::new(LineFeeds::new(output)) };
            copy(&mut self.copies[OUTPUT], output, &mut self.buffer)
        });
        output.doing("store the output")
    }

    pub(super) fn interactors_folder(&mut self) -> Result<&mut Scratch> {
        let partner = self.partner.take().map_or_else(|| self.root.new_scratch(), Ok)?;
        Ok(self.partner.insert(partner))
    }
}

/// What a program wrote at `path`. A link, which could lead to the answer, is no output.
pub(super) fn written_file(path: &Path) -> Box<dyn Read> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    match rustix::fs::open(path, flags, Mode::empty()).map(File::from) {
        Ok(file) if file.metadata().is_ok_and(|metadata| metadata.is_file()) => Box::new(file),
        _ => Box::new(io::empty()),
    }
}

/// Makes `spool` a file that holds `text`.
fn copy(spool: &mut Spool, text: impl Read, buffer: &mut [u8]) -> io::Result<PathBuf> {
    spool.clear();
    spool.fill(text, buffer)?;
    spool.as_file().map(Path::to_owned)
}
