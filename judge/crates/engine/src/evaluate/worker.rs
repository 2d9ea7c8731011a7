//! One thread's place of work: its scratch folder and buffers, and the runs that use them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use base::error::{Context, Result};
use base::paths::folder_of;
use base::text::{BLOCK, Spool, open_case_file};
use compare::{Comparer, Divergence};
use model::Io;
use runner::{
    Bound, Cancel, Command, Ending, Finished, Input, Launch, Output, Pool, Running, Scratch,
    ScratchRoot,
};

use super::Runnable;
use super::staging::written_file;

pub struct Worker<'a> {
    pub(super) pool: &'a Pool,
    root: &'a ScratchRoot,
    pub(super) scratch: Scratch,
    /// An interactor's scratch folder, once one has been needed.
    pub(super) partner: Option<Scratch>,
    pub(super) comparer: Comparer,
    /// The last solution's output, unless that was its answer byte for byte.
    pub(super) output: Spool,
    /// Clean copies of the input, the output and the answer, for programs that are given files.
    pub(super) copies: [Spool; 3],
    pub(super) buffer: Vec<u8>,
}

impl<'a> Worker<'a> {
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
                    finished.ending = Ending::Stopped(Bound::Output);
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

    pub(super) fn start<'r>(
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

    pub(super) fn receive(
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

    pub(super) fn interactors_folder(&mut self) -> Result<&mut Scratch> {
        let partner = self.partner.take().map_or_else(|| self.root.new_scratch(), Ok)?;
        Ok(self.partner.insert(partner))
    }
}
