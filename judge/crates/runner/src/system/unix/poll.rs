//! Waits for several pipes and jobs at once.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

/// An event to wait for. A pipe also counts as ready once its other end has closed.
#[derive(Clone, Copy)]
pub struct Interest<'a> {
    descriptor: BorrowedFd<'a>,
    flags: PollFlags,
}

impl<'a> Interest<'a> {
    pub fn readable(source: &'a impl AsFd) -> Self {
        Self { descriptor: source.as_fd(), flags: PollFlags::IN }
    }

    pub fn writable(sink: &'a impl AsFd) -> Self {
        Self { descriptor: sink.as_fd(), flags: PollFlags::OUT }
    }
}

/// The interests that one poll found ready. The set is empty if the poll timed out.
pub struct Ready(Vec<RawFd>);

impl Ready {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, interest: Interest<'_>) -> bool {
        self.0.contains(&interest.descriptor.as_raw_fd())
    }
}

/// Waits until one of `interests` is ready, or `timeout` has passed. No two may be for one file.
pub fn poll(interests: &[Interest<'_>], timeout: Duration) -> io::Result<Ready> {
    let mut events = Vec::with_capacity(interests.len());
    for interest in interests {
        events.push(PollFd::from_borrowed_fd(interest.descriptor, interest.flags));
    }
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut events, Some(&timeout)))?;

    let mut ready = Vec::new();
    for event in &events {
        if !event.revents().is_empty() {
            ready.push(event.as_fd().as_raw_fd());
        }
    }
    Ok(Ready(ready))
}
