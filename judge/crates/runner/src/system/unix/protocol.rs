//! The messages between the judge and a runner.
//!
//! 1. The judge sends one byte on the queue, which carries the [`Descriptors`]. A longer message
//!    could be split between two runners.
//! 2. It writes a [`Request`] on the reply socket.
//! 3. It may then write any number of [`Update`]s there, or close its end to have the program
//!    killed.
//! 4. The runner's last message on the reply socket is [`Reply::Done`].

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use rustix::process::Pid;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::pid_as_number;
use super::program_id::ProgramId;
use crate::command::Command;
use crate::system::outcome::Outcome;
use crate::system::request::{Confinement, Side};

const RUNNER_FLAG: &str = "--internal-runner";

/// A request carries at most five descriptors.
const CONTROL_SIZE: usize = rustix::cmsg_space!(ScmRights(5));

/// Only Linux can set close-on-exec as descriptors arrive. Elsewhere it is set before each spawn.
#[cfg(target_os = "linux")]
const RECEIVE_FLAGS: RecvFlags = RecvFlags::CMSG_CLOEXEC;
#[cfg(not(target_os = "linux"))]
const RECEIVE_FLAGS: RecvFlags = RecvFlags::empty();

pub struct Descriptors<Fd> {
    pub reply_socket: Fd,
    /// The streams are standard input, output and error, in that order.
    pub streams: [Fd; 3],
    pub ruleset: Option<Fd>,
}

/// The judge writes a request with a borrowed command, and the runner reads it with an owned one.
#[derive(Serialize, Deserialize)]
pub struct Request<C = Command> {
    pub command: C,
    pub folder: OsString,
    pub scratch: OsString,
    pub prefers_fast_start: bool,
    pub has_shared_memory: bool,
    /// This thread of the judge moves the program's streams.
    #[serde(with = "pid_as_number")]
    pub judge_thread: Pid,
    /// The program is suspended whenever the judge is.
    pub shares_terminal: bool,
    pub side: Option<Side>,
}

#[derive(Serialize, Deserialize)]
pub enum Update {
    /// The judge asks for [`Reply::Blocked`] once the program blocks.
    ReportBlocking,
    Partner(Partner),
}

/// What a runner knows of the other program in its program's dialogue.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Partner {
    /// There is no dialogue, or the other program has ended.
    None,
    /// The other program may be at work, so this one never counts as idle.
    Unseen,
    Running(ProgramId),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The runner holds its end of the reply socket. This is sent only where that matters.
    Received,
    /// All of the program's threads are waiting for something other than a core.
    Blocked,
    /// This is sent only for the programs of a dialogue.
    Started(ProgramId),
    /// Only a solution's runner sends this, at most once for each side of its dialogue.
    ClosedOutput(Side),
    Done(Outcome),
}

/// Returns the arguments that make the judge's binary act as a runner.
pub fn runner_arguments(confinement: Confinement) -> &'static [&'static str] {
    match confinement {
        Confinement::Unconfined => &[RUNNER_FLAG],
        Confinement::Strict => &[RUNNER_FLAG, "confined"],
        Confinement::Build => &[RUNNER_FLAG, "building"],
    }
}

/// Returns `None` if the arguments, without the program's name, are not those of a runner.
pub fn parse_runner_arguments(arguments: &[OsString]) -> Option<Confinement> {
    let all = [Confinement::Unconfined, Confinement::Strict, Confinement::Build];
    all.into_iter().find(|&confinement| arguments == runner_arguments(confinement))
}

pub fn send_descriptors(
    queue: &UnixStream,
    descriptors: Descriptors<BorrowedFd<'_>>,
) -> io::Result<()> {
    let Descriptors { reply_socket, streams, ruleset } = descriptors;
    let all: Vec<_> = [reply_socket].into_iter().chain(streams).chain(ruleset).collect();
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&all));
    let count = [all.len() as u8];
    rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(queue, &[IoSlice::new(&count)], &mut control, SendFlags::empty())
    })?;
    Ok(())
}

/// Waits for the next request's descriptors. Returns `None` once the judge has closed the queue.
pub fn receive_descriptors(queue: impl AsFd) -> io::Result<Option<Descriptors<OwnedFd>>> {
    let mut space = [MaybeUninit::uninit(); CONTROL_SIZE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut count = [0];
    let received = rustix::io::retry_on_intr(|| {
        let data = &mut [IoSliceMut::new(&mut count)];
        rustix::net::recvmsg(&queue, data, &mut control, RECEIVE_FLAGS)
    })?;
    if received.bytes == 0 {
        return Ok(None);
    }
    let mut all = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(descriptors) = message {
            all.extend(descriptors);
        }
    }
    // The ruleset comes last. If it was dropped on the way, the program would run unconfined.
    if all.len() != usize::from(count[0]) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut all = all.into_iter();
    let mut next = || all.next().ok_or(io::ErrorKind::InvalidData);
    let reply_socket = next()?;
    let streams = [next()?, next()?, next()?];
    Ok(Some(Descriptors { reply_socket, streams, ruleset: all.next() }))
}

/// Writes the message's length in four bytes, and then the message.
pub fn write_message(mut reply_socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut framed = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = (framed.len() - 4) as u32;
    framed[..4].copy_from_slice(&length.to_le_bytes());
    reply_socket.write_all(&framed)
}

pub fn read_message<T: DeserializeOwned>(mut reply_socket: &UnixStream) -> io::Result<T> {
    let mut length = [0; 4];
    reply_socket.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    reply_socket.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}
