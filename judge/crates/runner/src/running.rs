//! In the judge: one program from its request to its reply, with its streams kept moving.

use std::io::{self, PipeReader, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use base::error::{Context, Error, Result};
use model::{Bytes, Usage};
use rustix::event::{PollFd, PollFlags, Timespec};

use super::error_log::ErrorLog;
use super::platform::{self, Reopenable};
use super::protocol::{self, Descriptors, Exit, News, Reply, Request};
use super::streams::{Feed, PIPE_SIZE, open_input, open_outputs};
use super::{Bound, Cancel, Ending, Finished, Launch, Output, Pool};

/// How often a quiet run looks for a cancellation and for dead runners.
const HEARTBEAT: Duration = Duration::from_millis(20);

/// A gap this long between two looks at a run means that the judge was suspended.
const ABSENCE: Duration = Duration::from_millis(500);

/// A program that is queued or running. Reading from it reads its standard output.
pub struct Running<'a> {
    pool: &'a Pool,
    program: &'a Path,
    cancel: Cancel<'a>,
    ticket: UnixStream,
    reply: Option<Reply>,
    feed: Option<Feed>,
    stdout: Option<PipeReader>,
    /// Standard output once it is no longer read. Closing it would end the program by SIGPIPE,
    /// before its runner has traced its children.
    _unread: Option<PipeReader>,
    stderr: Option<PipeReader>,
    log: ErrorLog,
    printed: u64,
    output_bound: u64,
    at_rest: Option<bool>,
    last_look: Instant,
    was_neglected: bool,
}

impl Pool {
    pub fn start<'a>(&'a self, launch: Launch<'a, '_>) -> Result<Running<'a>> {
        let program = Path::new(launch.command.arguments.first().map_or("".as_ref(), |p| &**p));
        Running::start(self, program, launch).doing_to("start", program)
    }
}

impl<'a> Running<'a> {
    fn start(pool: &'a Pool, program: &'a Path, launch: Launch<'a, '_>) -> io::Result<Self> {
        let (input, feed) = open_input(launch.input)?;
        let is_inherited = matches!(launch.output, Output::Inherited);
        let (stdout, stderr, outputs) = open_outputs(launch.output)?;
        let streams = [input.as_fd(), outputs[0].as_fd(), outputs[1].as_fd()];
        let reopenable = Reopenable {
            input: Some(streams[0]),
            outputs: if is_inherited { &streams[1..] } else { &[] },
        };
        let ruleset = launch.sandbox.map(|sandbox| {
            platform::current().ruleset(sandbox, launch.scratch.descriptor(), reopenable)
        });
        let ruleset = ruleset.transpose()?.flatten();

        let (ticket, runners_ticket) = UnixStream::pair()?;
        let ruleset = ruleset.as_ref().map(OwnedFd::as_fd);
        pool.submit(Descriptors { ticket: runners_ticket.as_fd(), streams, ruleset })?;
        drop(runners_ticket);
        let scratch = launch.scratch.path();
        let folder = launch.folder.unwrap_or(scratch).into();
        let (scratch, is_hurried) = (scratch.into(), pool.is_hurried());
        let request = Request { command: launch.command, folder, scratch, is_hurried };
        // If the runner is already dead, reading the reply finds that out.
        _ = protocol::write(&ticket, &request);
        Ok(Self {
            pool,
            program,
            cancel: launch.cancel,
            ticket,
            reply: None,
            feed,
            stdout,
            _unread: None,
            stderr,
            log: ErrorLog::default(),
            printed: 0,
            output_bound: launch.command.bounds.output.unwrap_or(u64::MAX),
            at_rest: None,
            last_look: Instant::now(),
            was_neglected: false,
        })
    }

    /// Waits for the program's end, and drops any output that is still unread.
    pub fn finish(mut self) -> Result<Finished> {
        let exit = self.wait_for_reply().doing_to("run", self.program)?;
        let exit =
            exit.map_err(|cause| Error::at(self.program, format!("cannot run it: {cause}")))?;
        let overflowed = self.printed > self.output_bound;
        Ok(Finished {
            ending: if overflowed { Ending::Stopped(Bound::Output) } else { exit.ending },
            usage: Usage { cpu: exit.cpu, wall: exit.wall, memory: Bytes(exit.memory) },
            log: std::mem::take(&mut self.log).into_bytes(),
            was_neglected: self.was_neglected,
        })
    }

    fn wait_for_reply(&mut self) -> io::Result<Reply> {
        if self.stdout.is_some() {
            io::copy(self, &mut io::sink())?;
        }
        loop {
            match &self.reply {
                Some(reply) => return Ok(reply.clone()),
                None => self.wait()?,
            }
        }
    }

    /// How it ended, once that is known. One that could not be started counts as lost.
    pub(super) fn exit(&self) -> Option<Ending> {
        self.reply.as_ref().map(|reply| reply.as_ref().map_or(Ending::Lost, |exit| exit.ending))
    }

    /// Whether it has come to wait for something, since this was first asked.
    pub(super) fn is_at_rest(&mut self) -> bool {
        *self.at_rest.get_or_insert_with(|| (&self.ticket).write_all(&[0]).is_err())
    }

    pub(super) fn kill(&self) {
        _ = self.ticket.shutdown(Shutdown::Write);
    }

    fn abandon(&mut self) {
        self.kill();
        if self.stdout.is_some() {
            self._unread = self.stdout.take();
        }
    }

    /// Sleeps until something happens, and serves every stream but standard output.
    fn wait(&mut self) -> io::Result<()> {
        let ready = poll(self.interests())?;
        self.serve(ready)
    }

    pub(super) fn interests(&self) -> [(Option<BorrowedFd<'_>>, PollFlags); 4] {
        let feed = self.feed.as_ref().filter(|feed| !feed.is_done).map(|feed| feed.pipe.as_fd());
        [
            (Some(self.ticket.as_fd()), PollFlags::IN),
            (self.stdout.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.stderr.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (feed, PollFlags::OUT),
        ]
        .map(|(descriptor, flags)| (descriptor.filter(|_| self.reply.is_none()), flags))
    }

    /// `ready` is what [`poll`] said of its interests.
    pub(super) fn serve(&mut self, ready: Option<[bool; 4]>) -> io::Result<()> {
        let [ticket, _, stderr, feed] =
            ready.map_or_else(|| self.pool.revive().map(|_| [false; 4]), Ok)?;
        let last_look = std::mem::replace(&mut self.last_look, Instant::now());
        self.was_neglected |= self.last_look - last_look > ABSENCE;
        if let Some(feed) = self.feed.as_mut().filter(|_| feed) {
            feed.pump()?;
        }
        if ticket {
            match protocol::read(&self.ticket) {
                Ok(News::AtRest) => self.at_rest = Some(true),
                Ok(News::Ended(reply)) => self.reply = Some(reply),
                Err(_) => self.reply = Some(self.lose_runner()?),
            }
        }
        if stderr || ticket {
            self.read_stderr();
        }
        if (self.cancel)() {
            self.kill();
        }
        Ok(())
    }

    fn lose_runner(&self) -> io::Result<Reply> {
        // Its sockets close a moment before it can be reaped. Another thread may reap it first.
        let since = Instant::now();
        while !self.pool.revive()? && since.elapsed() < 5 * HEARTBEAT {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(Ok(Exit { ending: Ending::Lost, cpu: Duration::ZERO, wall: Duration::ZERO, memory: 0 }))
    }

    /// Reads all that a pipe can hold, and no more, since a program may write without end.
    fn read_stderr(&mut self) {
        let mut buffer = [0; 4096];
        for _ in 0..256 {
            match self.stderr.as_mut().map(|pipe| pipe.read(&mut buffer)) {
                Some(Ok(length @ 1..)) => self.log.push(&buffer[..length]),
                Some(Ok(0)) => self.stderr = None,
                _ => break,
            }
        }
    }
}

impl Read for Running<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(stdout) = self.stdout.as_mut().filter(|_| !buffer.is_empty()) {
            match stdout.read(buffer) {
                Ok(0) => self.stdout = None,
                Ok(length) => {
                    let before = self.printed;
                    self.printed += length as u64;
                    if before < PIPE_SIZE && self.printed >= PIPE_SIZE {
                        platform::current().widen(stdout.as_fd());
                    }
                    if self.printed <= self.output_bound {
                        return Ok(length);
                    }
                    self.abandon();
                    return Ok((self.output_bound - before) as usize);
                }
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                // All that the program wrote is read. Whoever still holds the pipe is of no account.
                Err(_) if self.reply.is_some() => self.stdout = None,
                Err(_) => self.wait()?,
            }
        }
        Ok(0)
    }
}

impl Drop for Running<'_> {
    /// The scratch folder may be reused at once, so the program must be gone.
    fn drop(&mut self) {
        if self.reply.is_none() {
            self.abandon();
            _ = self.wait_for_reply();
        }
        self.pool.settle();
    }
}

/// Which of the descriptors are ready, or `None` after a heartbeat with none.
pub(super) fn poll<const N: usize>(
    wanted: [(Option<BorrowedFd<'_>>, PollFlags); N],
) -> io::Result<Option<[bool; N]>> {
    let open = wanted.iter().filter_map(|(fd, flags)| Some(PollFd::new(fd.as_ref()?, *flags)));
    let mut events: Vec<PollFd<'_>> = open.collect();
    let timeout = Timespec::try_from(HEARTBEAT).map_err(io::Error::other)?;
    let ready = rustix::io::retry_on_intr(|| rustix::event::poll(&mut events, Some(&timeout)))?;
    let mut events = events.iter().map(|event| !event.revents().is_empty());
    Ok((ready > 0).then(|| wanted.map(|(fd, _)| fd.is_some() && events.next() == Some(true))))
}
