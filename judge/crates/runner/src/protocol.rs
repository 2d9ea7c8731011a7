//! What the judge and a runner say to each other.
//!
//! A request is one byte on the pool's queue, which carries the descriptors, followed by a
//! [`Request`] on the ticket. One byte cannot be split between two runners.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Command, Ending};

#[derive(Serialize, Deserialize)]
pub struct Request<C = Command> {
    pub command: C,
    pub folder: OsString,
    pub scratch: OsString,
    pub is_hurried: bool,
}

/// What a runner writes on a ticket.
#[derive(Serialize, Deserialize)]
pub enum News {
    /// The program is waiting. Sent only after the judge has asked, with one byte on the ticket.
    AtRest,
    Ended(Reply),
}

/// How the program ended, or why it could not be started.
pub type Reply = Result<Exit, String>;

#[derive(Clone, Serialize, Deserialize)]
pub struct Exit {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
}

pub struct Descriptors<Fd> {
    pub ticket: Fd,
    /// Standard input, output and error.
    pub streams: [Fd; 3],
    pub ruleset: Option<Fd>,
}

const SPACE: usize = rustix::cmsg_space!(ScmRights(5));

pub fn send(queue: &UnixStream, descriptors: Descriptors<BorrowedFd<'_>>) -> io::Result<()> {
    let Descriptors { ticket, streams, ruleset } = descriptors;
    let all: Vec<_> = [ticket].into_iter().chain(streams).chain(ruleset).collect();
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut control = SendAncillaryBuffer::new(&mut space);
    control.push(SendAncillaryMessage::ScmRights(&all));
    let count = [all.len() as u8];
    rustix::io::retry_on_intr(|| {
        rustix::net::sendmsg(queue, &[IoSlice::new(&count)], &mut control, SendFlags::empty())
    })?;
    Ok(())
}

/// The next request's descriptors, or `None` when the judge has gone.
pub fn receive(queue: impl AsFd) -> io::Result<Option<Descriptors<OwnedFd>>> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let mut count = [0];
    let message = rustix::io::retry_on_intr(|| {
        let (data, flags) = (&mut [IoSliceMut::new(&mut count)], super::platform::RECEIVE_FLAGS);
        rustix::net::recvmsg(&queue, data, &mut control, flags)
    })?;
    if message.bytes == 0 {
        return Ok(None);
    }
    let mut all = Vec::new();
    for message in control.drain() {
        if let RecvAncillaryMessage::ScmRights(descriptors) = message {
            all.extend(descriptors);
        }
    }
    // Going on without the last one would run a program outside its sandbox.
    let complete = all.len() == usize::from(count[0]);
    let mut all = all.into_iter().filter(|_| complete);
    let mut next = || all.next().ok_or(io::ErrorKind::InvalidData);
    let (ticket, streams) = (next()?, [next()?, next()?, next()?]);
    Ok(Some(Descriptors { ticket, streams, ruleset: next().ok() }))
}

pub fn write(mut ticket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut framed = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = (framed.len() - 4) as u32;
    framed[..4].copy_from_slice(&length.to_le_bytes());
    ticket.write_all(&framed)
}

pub fn read<T: DeserializeOwned>(mut ticket: &UnixStream) -> io::Result<T> {
    let mut length = [0; 4];
    ticket.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    ticket.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}
