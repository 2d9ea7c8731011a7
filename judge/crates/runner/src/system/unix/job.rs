//! The judge's side of one request to a runner.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::current;
use super::launcher::Launcher;
use super::poll::Interest;
use super::protocol::{self, Descriptors, Reply, Request};
use crate::system::outcome::{Exit, Outcome};
use crate::system::request::{ProgramStreams, StartRequest};

/// A dead runner's sockets close a moment before it can be reaped. The judge waits this long for
/// it.
const REAP_TIMEOUT: Duration = Duration::from_millis(100);

/// A program that is queued, running or ended, with all the processes that it starts.
pub struct Job<'a> {
    launcher: &'a Launcher,
    reply_socket: UnixStream,
    blocking: Blocking,
    outcome: Option<Outcome>,
}

/// What the judge knows about whether the program has blocked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Blocking {
    NotAsked,
    Asked,
    Blocked,
}

impl<'a> Job<'a> {
    /// Queues the program, and closes the judge's copies of its streams.
    pub fn start(launcher: &'a Launcher, request: StartRequest<'_>) -> io::Result<Self> {
        let ruleset = match request.allowed_paths {
            Some(paths) => {
                current::platform().ruleset(paths, request.scratch_handle, &request.streams)?
            }
            None => None,
        };
        let ProgramStreams { stdin, stdout, stderr, .. } = &request.streams;
        let (reply_socket, runner_end) = UnixStream::pair()?;
        launcher.open_request(Descriptors {
            reply_socket: runner_end.as_fd(),
            streams: [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()],
            ruleset: ruleset.as_ref().map(OwnedFd::as_fd),
        })?;
        drop(runner_end);

        let request = Request {
            command: request.command,
            folder: request.folder.into(),
            scratch: request.scratch_path.into(),
            prefers_fast_start: launcher.prefers_fast_start(),
        };
        // If the runner is already dead, reading the reply finds that out.
        _ = protocol::write_message(&reply_socket, &request);
        Ok(Self { launcher, reply_socket, blocking: Blocking::NotAsked, outcome: None })
    }

    /// Returns `None` until the program and all its descendants have ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Starts killing the program. Its outcome arrives as usual.
    pub fn kill(&self) {
        _ = self.reply_socket.shutdown(Shutdown::Write);
    }

    /// Whether the program has been seen to block since the first call of this method. A program
    /// that can no longer be asked about counts as blocked.
    pub fn has_blocked(&mut self) -> bool {
        if self.blocking == Blocking::NotAsked {
            self.blocking = match protocol::write_blocking_query(&self.reply_socket) {
                Ok(()) => Blocking::Asked,
                Err(_) => Blocking::Blocked,
            };
        }
        self.blocking == Blocking::Blocked
    }

    /// When a poll finds this interest ready, the caller must call [`Self::handle_ready`].
    pub fn interest(&self) -> Interest<'_> {
        Interest::readable(&self.reply_socket)
    }

    pub fn handle_ready(&mut self) -> io::Result<()> {
        match protocol::read_message(&self.reply_socket) {
            Ok(Reply::Blocked) => self.blocking = Blocking::Blocked,
            Ok(Reply::Done(outcome)) => self.outcome = Some(outcome),
            Err(_) => {
                self.replace_lost_runner()?;
                self.outcome = Some(Outcome::Ended(Exit::LOST));
            }
        }
        Ok(())
    }

    /// The caller must call this when a poll times out, since the request may be waiting in a
    /// queue whose runners have all died.
    pub fn handle_timeout(&self) -> io::Result<()> {
        self.launcher.replace_dead_runners()?;
        Ok(())
    }

    fn replace_lost_runner(&self) -> io::Result<()> {
        // Another thread may reap the runner first, so this one may never find it.
        let started = Instant::now();
        while self.launcher.replace_dead_runners()? == 0 && started.elapsed() < REAP_TIMEOUT {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.launcher.close_request();
    }
}
