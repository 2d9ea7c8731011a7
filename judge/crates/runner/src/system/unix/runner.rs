//! A runner's main loop: it serves the queue on its standard input until the judge closes that.

use std::ffi::OsString;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

use super::protocol::{self, Descriptors, Reply, Request};
use super::sys::{self, SpawnPlan};
use super::{current, supervise};
use crate::system::outcome::Outcome;
use crate::system::request::Confinement;

/// Serves as a runner if the process was started as one, and then returns its exit status.
/// `main` must call this first, with all of its arguments, and before it starts any thread.
pub fn serve_if_runner(arguments: &[OsString]) -> Option<ExitCode> {
    let confinement = protocol::parse_runner_arguments(arguments.get(1..)?)?;
    match serve(confinement) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn serve(confinement: Confinement) -> io::Result<()> {
    // Whatever ends the judge must leave the runner alive to clean up. So the runner blocks every
    // signal that it can, and leaves the terminal's session.
    sys::block_signals();
    rustix::process::setsid()?;
    sys::close_inherited();
    let platform = current::platform();
    platform.set_up_runner(confinement)?;

    let mut memory_has_grown = true;
    while let Some(descriptors) = protocol::receive_descriptors(io::stdin())? {
        let Descriptors { reply_socket, streams, ruleset } = descriptors;
        let reply_socket = UnixStream::from(reply_socket);
        if !platform.keeps_sockets_in_transit() {
            _ = protocol::write_message(&reply_socket, &Reply::Received);
        }
        let Ok(request) = protocol::read_message::<Request>(&reply_socket) else { continue };
        platform.set_up_run(request.scratch.as_ref());
        let plan = SpawnPlan::new(
            &request,
            streams.each_ref().map(OwnedFd::as_fd),
            ruleset.as_ref().map(OwnedFd::as_fd),
        );
        if memory_has_grown {
            platform.reset_peak_memory();
        }
        let started = plan.and_then(|plan| supervise::start(platform, &plan, request.side));
        // In a dialogue, only the judge may keep a pipe from ending.
        let mut streams = Vec::from(streams);
        if request.side.is_some() {
            streams.clear();
        }
        let exit = started
            .and_then(|started| supervise::finish(platform, started, &request, &reply_socket));
        // Scanning processes loads more of the runner's code. A quick program ends before any scan.
        let was_quick = exit.as_ref().is_ok_and(|exit| exit.wall < platform.scan_interval());
        memory_has_grown = !was_quick;

        let outcome = match exit {
            Ok(exit) => Outcome::Ended(exit),
            Err(error) => Outcome::CannotRun(error.to_string()),
        };
        // The streams close only after the reply, so that the judge wakes once for all of them.
        _ = protocol::write_message(&reply_socket, &Reply::Done(outcome));
    }
    Ok(())
}
