//! Waits for several pipes and jobs at once. Windows cannot wait for such a pipe, so this looks at
//! each in turn, and pauses in between.

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::sys;

/// For this long a poll only yields its core, since a reply in a dialogue usually comes at once.
const EAGER_TIME: Duration = Duration::from_micros(200);
const PAUSE: Duration = Duration::from_micros(500);

/// An event to wait for. A pipe also counts as ready once its other end has closed.
#[derive(Clone, Copy)]
pub enum Interest<'a> {
    Readable(&'a File),
    /// A pipe does not show whether it has room, so it counts as ready after one pause.
    Writable(&'a File),
    Flag(&'a AtomicBool),
}

impl<'a> Interest<'a> {
    pub fn readable(source: &'a File) -> Self {
        Self::Readable(source)
    }

    pub fn writable(sink: &'a File) -> Self {
        Self::Writable(sink)
    }

    fn is_ready(self, has_paused: bool) -> bool {
        match self {
            Self::Readable(pipe) => !matches!(sys::unread_bytes(pipe), Ok(0)),
            Self::Writable(_) => has_paused,
            Self::Flag(flag) => flag.load(Ordering::Acquire),
        }
    }

    fn id(self) -> Id {
        match self {
            Self::Readable(pipe) | Self::Writable(pipe) => Id::Handle(pipe.as_raw_handle().addr()),
            Self::Flag(flag) => Id::Address(flag.as_ptr().addr()),
        }
    }
}

#[derive(PartialEq, Eq)]
enum Id {
    Handle(usize),
    Address(usize),
}

/// The interests that one poll found ready. The set is empty if the poll timed out.
pub struct Ready(Vec<Id>);

impl Ready {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, interest: Interest<'_>) -> bool {
        self.0.contains(&interest.id())
    }
}

/// Waits until one of `interests` is ready, or `timeout` has passed. No two may be for one file.
pub fn poll(interests: &[Interest<'_>], timeout: Duration) -> io::Result<Ready> {
    let started = Instant::now();
    let mut has_paused = false;
    loop {
        let ready = interests.iter().filter(|interest| interest.is_ready(has_paused));
        let ready = Ready(ready.map(|interest| interest.id()).collect());
        if !ready.is_empty() || started.elapsed() >= timeout {
            return Ok(ready);
        }
        if started.elapsed() < EAGER_TIME {
            std::thread::yield_now();
        } else {
            std::thread::sleep(PAUSE);
            has_paused = true;
        }
    }
}
