//! One direction of a dialogue: one pipe, or two with the judge relaying between them.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use model::{Speaker, Transcript};
use rustix::event::PollFlags;
use rustix::fs::OFlags;

pub struct Channel {
    speaker: Speaker,
    /// The reading end of the speaker's pipe.
    heard: PipeReader,
    /// The writing end of the listener's pipe. The listener's input ends when this is dropped.
    passed_on: Option<PipeWriter>,
    relay: Option<Relay>,
    pub has_listener: bool,
    /// Bytes spoken after the listener had gone.
    pub unheard: u64,
    is_silent: bool,
}

struct Relay {
    pending: Vec<u8>,
    /// Keeps the judge's writes from failing once the listener has gone.
    _listeners_end: PipeReader,
}

impl Channel {
    /// With the speaker's standard output, and the listener's standard input.
    pub fn new(speaker: Speaker, is_relayed: bool) -> io::Result<(Self, OwnedFd, OwnedFd)> {
        let (heard, spoken) = io::pipe()?;
        let (listened, passed_on, relay) = if is_relayed {
            let (listened, passed_on) = io::pipe()?;
            rustix::fs::fcntl_setfl(&passed_on, OFlags::NONBLOCK)?;
            let relay = Relay { pending: Vec::new(), _listeners_end: listened.try_clone()? };
            (listened, passed_on, Some(relay))
        } else {
            (heard.try_clone()?, spoken.try_clone()?, None)
        };
        let passed_on = Some(passed_on);
        let channel = Self {
            speaker,
            heard,
            passed_on,
            relay,
            has_listener: true,
            unheard: 0,
            is_silent: false,
        };
        Ok((channel, spoken.into(), listened.into()))
    }

    pub fn is_open(&self) -> bool {
        self.passed_on.is_some()
    }

    /// Whether the listener's pipe has been given all that was spoken.
    pub fn is_delivered(&self) -> bool {
        self.relay.as_ref().is_none_or(|relay| relay.pending.is_empty() && !self.has_unread())
    }

    pub fn has_unread(&self) -> bool {
        rustix::io::ioctl_fionread(&self.heard).is_ok_and(|unread| unread > 0)
    }

    pub fn close_if_delivered(&mut self) {
        if self.is_delivered() {
            self.passed_on = None;
        }
    }

    fn pending(&self) -> &[u8] {
        self.relay.as_ref().filter(|_| self.has_listener).map_or(&[], |relay| &relay.pending)
    }

    pub fn interest(&self) -> (Option<BorrowedFd<'_>>, PollFlags) {
        if !self.pending().is_empty() {
            return (self.passed_on.as_ref().map(AsFd::as_fd), PollFlags::OUT);
        }
        let is_read = !self.is_silent && (self.relay.is_some() || !self.has_listener);
        (is_read.then(|| self.heard.as_fd()), PollFlags::IN)
    }

    pub fn serve(&mut self, transcript: Option<&mut Transcript>) -> io::Result<()> {
        if self.pending().is_empty() {
            let mut buffer = [0; 16 << 10];
            let length = self.heard.read(&mut buffer)?;
            self.is_silent = length == 0;
            if let Some(transcript) = transcript {
                transcript.push(self.speaker, &buffer[..length]);
            }
            match &mut self.relay {
                Some(relay) if self.has_listener => relay.pending.extend(&buffer[..length]),
                _ => self.unheard += length as u64,
            }
        }
        if let (Some(relay), Some(pipe)) = (&mut self.relay, &mut self.passed_on) {
            match pipe.write(&relay.pending) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                written => _ = relay.pending.drain(..written?),
            }
        }
        Ok(())
    }
}
