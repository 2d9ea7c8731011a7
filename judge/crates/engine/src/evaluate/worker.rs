//! One thread's scratch folder and buffers, and the runs of single programs that use them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use base::error::{Context, Error, Result};
use base::paths::folder_of;
use base::text::{BLOCK_SIZE, CrlfToLf, Spool, open_case_file};
use compare::{Comparer, Divergence};
use model::{Comparison, Io};
use runner::{
    Bound, Cancel, Command, Ending, Finished, Input, Launch, Output, Pool, Running, Scratch,
    ScratchRoot, StartScripts,
};

use super::direct_start::PastGames;
use super::runnable::Runnable;
use super::staging::{Staging, written_file};

pub struct Worker<'a> {
    pub(super) pool: &'a Pool,
    pub(super) root: &'a ScratchRoot,
    /// Each program runs in this folder, except for a checker or an interactor.
    pub(super) scratch: Scratch,
    /// Their folder is made when it is first needed.
    pub(super) helper_scratch: Option<Scratch>,
    pub(super) staging: Staging,
    /// A referee starts its bots through these.
    pub(super) start_scripts: StartScripts<'a>,
    pub(super) past_games: PastGames,
    pub(super) comparer: Comparer,
    /// The last solution's output. It is left empty if that was the answer byte for byte.
    pub(super) output: Spool,
    buffer: Vec<u8>,
}

impl<'a> Worker<'a> {
    pub fn new(pool: &'a Pool, root: &'a ScratchRoot) -> Result<Self> {
        Ok(Self {
            pool,
            root,
            scratch: root.new_scratch()?,
            helper_scratch: None,
            staging: Staging::new(root),
            start_scripts: StartScripts::new(root),
            past_games: PastGames::None,
            comparer: Comparer::new(Spool::new(root.new_path())),
            output: Spool::new(root.new_path()),
            buffer: vec![0; BLOCK_SIZE],
        })
    }

    /// Moves the output of the case that was just judged to `path`.
    pub fn keep_output(&mut self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(folder_of(path))?;
        let kept = self.output.as_file().and_then(|file| fs::rename(file, path));
        self.output.clear();
        kept
    }

    /// Copies the output of the case that was just judged to `path`, as a checker would get it.
    pub fn copy_output(&mut self, path: &Path, raw: bool) -> Result<()> {
        fs::rename(self.staging.output_path(&self.output, raw)?, path).doing("store the output")
    }

    /// Whether `text`, as an output, would pass for the answer in the file at `answer`.
    pub fn matches_answer(
        &mut self,
        mut text: &[u8],
        answer: &Path,
        raw: bool,
        comparison: Comparison,
    ) -> Result<bool> {
        self.output.clear();
        let Some(divergence) = self.read_and_compare(&mut text, Some(answer), raw)? else {
            return Ok(true);
        };
        let mismatch = self.comparer.find_mismatch(divergence, &self.output, comparison);
        Ok(mismatch.doing_to("compare with", answer)?.is_none())
    }

    /// Runs `work`, and once more if it gives `None`, which means that its runner was killed.
    pub(super) fn retry_if_runner_died<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<Option<T>>,
    ) -> Result<T> {
        for _ in 0..2 {
            if let Some(done) = work(self)? {
                return Ok(done);
            }
        }
        Err(Error::new("the judge's runner process was killed, twice in a row")
            .help("a program that signals its parent can do this, as can a lack of memory"))
    }

    /// Runs a program in an empty folder for its output, which is compared with any `answer`.
    pub(super) fn run_for_output(
        &mut self,
        program: &Runnable,
        command: &Command,
        io: &Io,
        input: Option<&Path>,
        answer: Option<&Path>,
        cancel: Cancel<'_>,
    ) -> Result<(Finished, Option<Divergence>)> {
        self.prepare_folder_for(program)?;
        self.output.clear();
        let input = match input {
            Some(path) => {
                let file = self.staging.open_input(path, io.raw)?;
                self.provide_input(file, io)?
            }
            None => Input::Empty,
        };
        let mut running = self.start(program, command, input, Output::Piped, cancel)?;
        let Some(name) = &io.output_file else {
            let divergence = self.read_and_compare(&mut running, answer, io.raw)?;
            return Ok((running.finish()?, divergence));
        };
        let mut finished = running.finish()?;
        let limit = program.limits.output.0;
        let mut written = written_file(&self.scratch.path().join(name)).take(limit + 1);
        let divergence = self.read_and_compare(&mut written, answer, io.raw)?;
        if written.limit() == 0 {
            finished.ending = Ending::Stopped(Bound::Output);
        }
        Ok((finished, divergence))
    }

    /// Starts a program in the scratch folder, whatever that holds.
    pub(super) fn start<'r>(
        &self,
        program: &Runnable,
        command: &'r Command,
        input: Input,
        output: Output,
        cancel: Cancel<'r>,
    ) -> Result<Running<'r>>
    where
        'a: 'r,
    {
        self.start_in(&self.scratch, program, command, input, output, cancel)
    }

    pub(super) fn start_in<'r>(
        &self,
        scratch: &Scratch,
        program: &Runnable,
        command: &'r Command,
        input: Input,
        output: Output,
        cancel: Cancel<'r>,
    ) -> Result<Running<'r>>
    where
        'a: 'r,
    {
        let sandbox = program.sandbox.as_ref();
        self.pool.start(Launch { command, scratch, folder: None, sandbox, input, output, cancel })
    }

    /// Leaves in the scratch folder only the files that `program` expects there.
    pub(super) fn prepare_folder_for(&mut self, program: &Runnable) -> Result<()> {
        self.scratch.make_empty()?;
        program.program.copy_working_files(self.scratch.path())
    }

    /// Makes the folder of a checker or an interactor, and empties it unless it `keeps_files`.
    pub(super) fn prepare_helper_folder(&mut self, keeps_files: bool) -> Result<PathBuf> {
        let scratch = match &mut self.helper_scratch {
            Some(scratch) => scratch,
            empty => empty.insert(self.root.new_scratch()?),
        };
        if !keeps_files {
            scratch.make_empty()?;
        }
        Ok(scratch.path().to_owned())
    }

    pub(super) fn helper_scratch(&self) -> &Scratch {
        self.helper_scratch.as_ref().expect("the helper's folder has been prepared")
    }

    /// Gives `input` to the next program in the way that `io` says.
    pub(super) fn provide_input(&self, mut input: File, io: &Io) -> Result<Input> {
        match &io.input_file {
            Some(name) => {
                let path = self.scratch.path().join(name);
                let mut file = File::create(&path).doing_to("write", &path)?;
                io::copy(&mut input, &mut file).doing_to("write", &path)?;
                Ok(Input::Empty)
            }
            None if io.input_stays_open => Ok(Input::FileWithoutEof(input)),
            None => Ok(Input::File(input)),
        }
    }

    /// Adds all of `text` to the output that the worker holds.
    pub(super) fn store_output(&mut self, text: impl Read) -> Result<()> {
        self.output.fill(text, &mut self.buffer).doing("store the output")
    }

    /// The first `limit` bytes of what the last program printed, however it ended.
    pub fn output_bytes(&self, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(self.output.len().min(limit) as usize);
        let mut output = self.output.read_from(0).doing("read the output")?.take(limit);
        output.read_to_end(&mut bytes).doing("read the output")?;
        Ok(bytes)
    }

    fn read_and_compare(
        &mut self,
        output: &mut dyn Read,
        answer: Option<&Path>,
        raw: bool,
    ) -> Result<Option<Divergence>> {
        // On Windows, C, Python and Java write CRLF where the same source writes LF on a site.
        let output: &mut dyn Read =
            if cfg!(windows) && !raw { &mut CrlfToLf::new(output) } else { output };
        let Some(answer) = answer else {
            self.store_output(output)?;
            return Ok(None);
        };
        let open_answer = || open_case_file(answer, raw);
        let divergence = self.comparer.find_divergence(output, &open_answer, &mut self.output);
        divergence.doing_to("compare the output with", answer)
    }
}
