//! The judge's side of one request to a runner.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::current;
use super::files::FolderHandle;
use super::launcher::Launcher;
use super::meter::Meter;
use super::poll::{Interest, poll};
use super::program_id::ProgramId;
use super::protocol::{self, Descriptors, Partner, Reply, Request, Update};
use crate::system::outcome::{Exit, Outcome};
use crate::system::request::{ProgramStreams, Side, StartRequest};

/// A dead runner's sockets close a moment before it can be reaped. The judge waits this long for
/// it.
const REAP_TIMEOUT: Duration = Duration::from_millis(100);

/// A program that is queued, running or ended, with all the processes that it starts.
pub struct Job<'a> {
    launcher: &'a Launcher,
    reply_socket: UnixStream,
    /// On a system that may lose a socket in transit, the runner's end stays open until it arrives.
    runner_end: Option<UnixStream>,
    /// This many runners had died before the request was made.
    earlier_deaths: usize,
    blocking: Blocking,
    side: Option<Side>,
    /// This is known only of a program in a dialogue, once it has started.
    program: Option<ProgramId>,
    /// The runner was last told this of the program's partner.
    partner: Partner,
    closed_outputs: Vec<Side>,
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
    pub fn start(
        launcher: &'a Launcher,
        request: StartRequest<'_, FolderHandle>,
    ) -> io::Result<Self> {
        let ruleset = match request.allowed_paths {
            Some(paths) => {
                current::platform().ruleset(paths, request.scratch_handle, &request.streams)?
            }
            None => None,
        };
        let ProgramStreams { stdin, stdout, stderr, outputs_are_inherited } = &request.streams;
        let (reply_socket, runner_end) = UnixStream::pair()?;
        let earlier_deaths = launcher.deaths();
        launcher.open_request(Descriptors {
            reply_socket: runner_end.as_fd(),
            streams: [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()],
            ruleset: ruleset.as_ref().map(OwnedFd::as_fd),
        })?;
        let runner_end = (!current::platform().keeps_sockets_in_transit()).then_some(runner_end);

        let request = Request {
            command: request.command,
            folder: request.folder.into(),
            scratch: request.scratch_path.into(),
            prefers_fast_start: launcher.prefers_fast_start(),
            has_shared_memory: request.allowed_paths.is_some_and(|it| it.has_shared_memory),
            judge_thread: current::platform().current_thread(),
            shares_terminal: *outputs_are_inherited,
            side: request.side,
        };
        // If the runner is already dead, reading the reply finds that out.
        _ = protocol::write_message(&reply_socket, &request);
        Ok(Self {
            launcher,
            reply_socket,
            runner_end,
            earlier_deaths,
            blocking: Blocking::NotAsked,
            side: request.side,
            program: None,
            partner: Partner::Unseen,
            closed_outputs: Vec::new(),
            outcome: None,
        })
    }

    /// Returns `None` until the program and all its descendants have ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Returns `None` until a program in a dialogue has started.
    pub fn meter(&self) -> Option<Meter> {
        self.program.map(Meter::new)
    }

    /// Starts killing the program. Its outcome arrives as usual.
    pub fn kill(&self) {
        _ = self.reply_socket.shutdown(Shutdown::Write);
    }

    /// Whether the program has been seen to block since the first call of this method.
    pub fn has_blocked(&mut self) -> bool {
        if self.blocking == Blocking::NotAsked {
            // This fails only if the program has ended, and then its outcome is on its way.
            _ = self.send(&Update::ReportBlocking);
            self.blocking = Blocking::Asked;
        }
        self.blocking == Blocking::Blocked
    }

    /// Tells the runner if `partner` has started or ended since the last call.
    pub fn follow_partner(&mut self, partner: &Job<'_>) {
        let partner = match partner.outcome {
            Some(_) => Partner::None,
            // An interactor is never idle while the solution lives.
            None if self.side == Some(Side::Interactor) => Partner::Unseen,
            None => partner.program.map_or(Partner::Unseen, Partner::Running),
        };
        if partner != self.partner && self.outcome.is_none() {
            self.partner = partner;
            // This fails only if the program is ending anyway.
            _ = self.send(&Update::Partner(partner));
        }
    }

    /// Whether `side` of this solution's dialogue has closed its standard output and lived on. A
    /// system that cannot see this assumes it of the interactor once both sides are blocked.
    pub fn has_seen_output_close(&self, side: Side) -> bool {
        self.closed_outputs.contains(&side)
    }

    /// When a poll finds this interest ready, the caller must call [`Self::handle_ready`].
    pub fn interest(&self) -> Interest<'_> {
        Interest::readable(&self.reply_socket)
    }

    /// Reads every reply that has arrived, so that an earlier one never hides the program's end.
    pub fn handle_ready(&mut self) -> io::Result<()> {
        self.read_reply()?;
        while self.outcome.is_none() && !poll(&[self.interest()], Duration::ZERO)?.is_empty() {
            self.read_reply()?;
        }
        Ok(())
    }

    fn read_reply(&mut self) -> io::Result<()> {
        match protocol::read_message(&self.reply_socket) {
            Ok(Reply::Received) => self.runner_end = None,
            Ok(Reply::Blocked) => self.blocking = Blocking::Blocked,
            Ok(Reply::Started(program)) => self.program = Some(program),
            Ok(Reply::ClosedOutput(side)) => self.closed_outputs.push(side),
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
    pub fn handle_timeout(&mut self) -> io::Result<()> {
        self.launcher.replace_dead_runners()?;
        // A runner may have taken the request and died, which the open end would hide.
        if self.launcher.deaths() != self.earlier_deaths {
            self.runner_end = None;
        }
        Ok(())
    }

    fn send(&self, update: &Update) -> io::Result<()> {
        protocol::write_message(&self.reply_socket, update)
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
