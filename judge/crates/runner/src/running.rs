//! Follows one program from its request to its end, and keeps its streams moving meanwhile.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use base::error::{Context, Error, Result};
use model::{Bytes, Usage};

use crate::bounds::Bound;
use crate::ending::{Ending, Finished};
use crate::error_log::ErrorLog;
use crate::input_feeder::InputFeeder;
use crate::launch::{Cancel, Launch};
use crate::poller::Poller;
use crate::sandbox::Sandbox;
use crate::streams::{self, JudgeEnds};
use crate::system::{Interest, Job, Launcher, Meter, Outcome, Ready, Side, StartRequest, pipes};

/// A program that is queued or running. Reading from it reads its standard output.
pub struct Running<'a> {
    program: &'a Path,
    cancel: Cancel<'a>,
    job: Job<'a>,
    input_feeder: Option<InputFeeder>,
    stdout: Option<File>,
    /// Standard output moves here once it is no longer read. Closing it could end the program
    /// before its children have been found.
    _unread_stdout: Option<File>,
    stderr: Option<File>,
    log: ErrorLog,
    /// If standard error is being recorded, this holds what has yet to be taken.
    unrecorded_stderr: Option<Vec<u8>>,
    output_size: u64,
    output_bound: u64,
    poller: Poller,
}

impl<'a> Running<'a> {
    pub(crate) fn start(
        launcher: &'a Launcher,
        launch: Launch<'a, '_>,
        side: Option<Side>,
    ) -> Result<Self> {
        let Launch { command, scratch, folder, sandbox, input, output, cancel } = launch;
        let program = command.arguments.first().map_or(Path::new(""), Path::new);
        let (streams, JudgeEnds { input_feeder, stdout, stderr }) =
            streams::open(input, output).doing_to("start", program)?;
        let request = StartRequest {
            command,
            folder: folder.unwrap_or(scratch.path()),
            scratch_path: scratch.path(),
            scratch_handle: scratch.handle(),
            allowed_paths: sandbox.map(Sandbox::allowed_paths),
            streams,
            side,
        };
        Ok(Self {
            program,
            cancel,
            job: Job::start(launcher, request).doing_to("start", program)?,
            input_feeder,
            stdout,
            _unread_stdout: None,
            stderr,
            log: ErrorLog::default(),
            unrecorded_stderr: None,
            output_size: 0,
            output_bound: command.bounds.output.unwrap_or(u64::MAX),
            poller: Poller::default(),
        })
    }

    /// Waits for the program's end, and discards any output that is still unread.
    pub fn finish(mut self) -> Result<Finished> {
        let exit = match self.wait_for_outcome().doing_to("run", self.program)? {
            Outcome::Ended(exit) => exit,
            Outcome::CannotRun(cause) => {
                return Err(Error::at(self.program, format!("cannot run it: {cause}")));
            }
        };
        let ending = if self.output_size > self.output_bound {
            Ending::Stopped(Bound::Output)
        } else {
            Ending::new(exit.reason)
        };
        Ok(Finished {
            ending,
            usage: Usage {
                cpu: exit.cpu,
                wall: exit.wall,
                memory: Bytes(exit.memory),
                slowest_turn: None,
            },
            log: std::mem::take(&mut self.log).into_bytes(),
            descendants: exit.descendants,
        })
    }

    /// Returns `None` until the program has ended. A program that could not be run counts as lost.
    pub(crate) fn ending(&self) -> Option<Ending> {
        match self.job.outcome()? {
            Outcome::Ended(exit) => Some(Ending::new(exit.reason)),
            Outcome::CannotRun(_) => Some(Ending::RunnerDied),
        }
    }

    /// Whether the program has been seen to block since the first call of this method.
    pub(crate) fn has_blocked(&mut self) -> bool {
        self.job.has_blocked()
    }

    /// Tells the program's runner how its partner in a dialogue stands.
    pub(crate) fn follow_partner(&mut self, partner: &Running<'_>) {
        self.job.follow_partner(&partner.job);
    }

    /// Whether `side` of this solution's dialogue may have closed its standard output and lived on.
    pub(crate) fn has_seen_output_close(&self, side: Side) -> bool {
        self.job.has_seen_output_close(side)
    }

    pub(crate) fn meter(&self) -> Option<Meter> {
        self.job.meter()
    }

    /// Returns what the program has written to standard error since the last call. The first call
    /// must come before any event is handled.
    pub(crate) fn take_stderr(&mut self) -> Vec<u8> {
        self.unrecorded_stderr.get_or_insert_default();
        self.read_stderr();
        self.unrecorded_stderr.replace(Vec::new()).unwrap_or_default()
    }

    pub(crate) fn kill(&self) {
        self.job.kill();
    }

    /// Adds the events that this run waits for. There are none once the program has ended.
    pub(crate) fn add_interests<'s>(&'s self, interests: &mut Vec<Interest<'s>>) {
        if self.job.outcome().is_some() {
            return;
        }
        interests.push(self.job.interest());
        interests.extend(self.stdout.as_ref().map(Interest::readable));
        interests.extend(self.stderr.as_ref().map(Interest::readable));
        interests.extend(self.input_feeder.as_ref().and_then(InputFeeder::interest));
    }

    /// Handles the result of a poll. Standard output is left for the caller to read.
    pub(crate) fn handle_events(&mut self, ready: &Ready) -> io::Result<()> {
        if ready.is_empty() {
            self.job.handle_timeout()?;
        }
        if let Some(feeder) = &mut self.input_feeder
            && feeder.interest().is_some_and(|interest| ready.contains(interest))
        {
            feeder.write_more()?;
        }
        let job_is_ready = ready.contains(self.job.interest());
        if job_is_ready {
            self.job.handle_ready()?;
        }
        let stderr_is_ready =
            self.stderr.as_ref().is_some_and(|pipe| ready.contains(Interest::readable(pipe)));
        if stderr_is_ready || job_is_ready {
            self.read_stderr();
        }
        if (self.cancel)() {
            self.kill();
        }
        Ok(())
    }

    fn wait_for_outcome(&mut self) -> io::Result<Outcome> {
        if self.stdout.is_some() {
            io::copy(self, &mut io::sink())?;
        }
        loop {
            match self.job.outcome() {
                Some(outcome) => return Ok(outcome.clone()),
                None => self.wait_for_events()?,
            }
        }
    }

    fn wait_for_events(&mut self) -> io::Result<()> {
        let mut interests = Vec::new();
        self.add_interests(&mut interests);
        let mut poller = self.poller;
        let ready = poller.wait(&interests)?;
        self.poller = poller;
        self.handle_events(&ready)
    }

    fn kill_and_stop_reading(&mut self) {
        self.kill();
        if self.stdout.is_some() {
            self._unread_stdout = self.stdout.take();
        }
    }

    /// Reads at most 1 MiB, which is all that a pipe can hold, since a program may write forever.
    fn read_stderr(&mut self) {
        let mut buffer = [0; 4096];
        for _ in 0..256 {
            let Some(stderr) = &mut self.stderr else { return };
            match pipes::read(stderr, &mut buffer) {
                Ok(0) => self.stderr = None,
                Ok(length) => {
                    self.log.push(&buffer[..length]);
                    if let Some(unrecorded) = &mut self.unrecorded_stderr {
                        unrecorded.extend(&buffer[..length]);
                    }
                }
                Err(_) => return,
            }
        }
    }
}

impl Read for Running<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        while let Some(stdout) = &mut self.stdout {
            match pipes::read(stdout, buffer) {
                Ok(0) => self.stdout = None,
                Ok(length) => {
                    let size_before = self.output_size;
                    self.output_size += length as u64;
                    if size_before < pipes::CAPACITY && self.output_size >= pipes::CAPACITY {
                        pipes::enlarge(stdout);
                    }
                    if self.output_size <= self.output_bound {
                        return Ok(length);
                    }
                    self.kill_and_stop_reading();
                    return Ok((self.output_bound - size_before) as usize);
                }
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                // The program has ended and its pipe is empty, so the output is complete even if
                // another process still holds the pipe open.
                Err(_) if self.job.outcome().is_some() => self.stdout = None,
                Err(_) => self.wait_for_events()?,
            }
        }
        Ok(0)
    }
}

impl Drop for Running<'_> {
    /// Waits until the program is gone, since its scratch folder may be reused at once.
    fn drop(&mut self) {
        if self.job.outcome().is_none() {
            self.kill_and_stop_reading();
            _ = self.wait_for_outcome();
        }
    }
}
