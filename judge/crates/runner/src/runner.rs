//! The runner process: takes requests from the queue on its standard input until the judge goes.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use super::protocol::{self, Descriptors, News, Reply, Request};
use super::{platform, supervise, sys};

/// The first argument of a runner. The second says how it is to be confined.
pub(super) const MARK: &str = "--internal-runner";

/// Which system calls a runner's programs are kept from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confinement {
    Strict,
    /// As strict, but changing a file's mode or times seems to work, since linkers and scripts insist.
    Building,
}

impl Confinement {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Strict => "confined",
            Self::Building => "building",
        }
    }
}

/// Serves as a runner if the process was started as one.
pub fn serve_if_asked(arguments: &[OsString]) -> Option<ExitCode> {
    (arguments.get(1)? == MARK).then(|| {
        let is_asked =
            |kind: &Confinement| arguments.get(2).is_some_and(|word| word == kind.word());
        let confined = [Confinement::Strict, Confinement::Building].into_iter().find(is_asked);
        if serve(confined).is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    })
}

fn serve(confined: Option<Confinement>) -> io::Result<()> {
    // Whatever ends the judge must leave the runner alive to clean up: it leaves the terminal's
    // session, and takes no signal that can be blocked.
    sys::block_signals();
    rustix::process::setsid()?;
    sys::close_inherited_on_exec();
    let platform = platform::current();
    platform.become_runner(confined)?;

    let mut has_grown = true;
    while let Some(Descriptors { ticket, streams, ruleset }) = protocol::receive(io::stdin())? {
        let ticket = UnixStream::from(ticket);
        let Ok(request) = protocol::read::<Request>(&ticket) else { continue };
        let streams_borrowed = streams.each_ref().map(OwnedFd::as_fd);
        let plan = sys::Plan::new(&request, streams_borrowed, ruleset.as_ref().map(AsFd::as_fd));
        if has_grown {
            platform.slim_down();
        }
        let exit = plan.and_then(|plan| supervise::run(platform, &plan, &ticket));
        // A census runs code that a quick case has no need of.
        has_grown = !exit.as_ref().is_ok_and(|exit| exit.wall < platform.census_interval());
        let reply: Reply = exit.map_err(|error| error.to_string());
        // The streams close only after this, so that the judge wakes once for all three.
        _ = protocol::write(&ticket, &News::Ended(reply));
    }
    Ok(())
}
