//! One direction of a dialogue: it carries the sender's standard output to the receiver's input.

use std::fs::File;
use std::io;

use model::{Speaker, Transcript};

use crate::system::{Interest, Ready, pipes};

#[derive(Clone, Copy)]
pub enum Route {
    /// The two programs share one pipe.
    Direct,
    /// Each program has its own pipe, and the judge copies from one to the other.
    Relayed,
}

/// What the judge moved through a channel in one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    None,
    /// The receiver got more of what the sender had written earlier.
    Earlier,
    /// The sender has written more.
    New,
}

pub struct Channel {
    sender: Speaker,
    /// This is the reading end of the sender's pipe.
    from_sender: File,
    /// This is the writing end of the receiver's pipe. The receiver's input cannot end before it
    /// is closed.
    to_receiver: Option<File>,
    relay: Option<Relay>,
    has_receiver: bool,
    discarded_bytes: u64,
    sender_has_closed: bool,
}

/// The ends of a channel that go to the two programs.
pub struct ProgramEnds {
    pub sender_output: File,
    pub receiver_input: File,
}

struct Relay {
    pending: Vec<u8>,
    /// This copy keeps the judge's writes from failing once the receiver has ended.
    _receiver_input: File,
}

impl Channel {
    pub fn new(sender: Speaker, route: Route) -> io::Result<(Self, ProgramEnds)> {
        let (from_sender, sender_output) = pipes::create()?;
        let (receiver_input, to_receiver, relay) = match route {
            Route::Direct => (from_sender.try_clone()?, sender_output.try_clone()?, None),
            Route::Relayed => {
                let (reader, writer) = pipes::create()?;
                pipes::set_nonblocking(&writer)?;
                let relay = Relay { pending: Vec::new(), _receiver_input: reader.try_clone()? };
                (reader, writer, Some(relay))
            }
        };
        let channel = Self {
            sender,
            from_sender,
            to_receiver: Some(to_receiver),
            relay,
            has_receiver: true,
            discarded_bytes: 0,
            sender_has_closed: false,
        };
        Ok((channel, ProgramEnds { sender_output, receiver_input }))
    }

    pub fn is_open(&self) -> bool {
        self.to_receiver.is_some()
    }

    /// Whether all that the sender wrote has reached the receiver's pipe.
    pub fn is_delivered(&self) -> bool {
        match &self.relay {
            Some(relay) => relay.pending.is_empty() && !pipes::has_unread(&self.from_sender),
            None => true,
        }
    }

    /// Whether the sender has written something that only the judge's delay holds up.
    pub fn awaits_judge(&self) -> bool {
        !self.has_pending() && pipes::has_unread(&self.from_sender)
    }

    pub fn close_if_delivered(&mut self) {
        if self.is_delivered() {
            self.to_receiver = None;
        }
    }

    /// Lets the receiver's input end once the sender has closed its output, without waiting for the
    /// sender's exit.
    pub fn pass_on_closing(&mut self) {
        if self.relay.is_none() || self.sender_has_closed {
            self.close_if_delivered();
        }
    }

    /// From now on the judge reads and discards what the sender writes, so that it never blocks.
    pub fn mark_receiver_ended(&mut self) {
        self.has_receiver = false;
    }

    pub fn discarded_bytes(&self) -> u64 {
        self.discarded_bytes
    }

    pub fn interest(&self) -> Option<Interest<'_>> {
        let judge_reads = self.relay.is_some() || !self.has_receiver;
        if self.has_pending() {
            self.to_receiver.as_ref().map(Interest::writable)
        } else if judge_reads && !self.sender_has_closed {
            Some(Interest::readable(&self.from_sender))
        } else {
            None
        }
    }

    pub fn is_ready(&self, ready: &Ready) -> bool {
        self.interest().is_some_and(|interest| ready.contains(interest))
    }

    pub fn handle_events(
        &mut self,
        ready: &Ready,
        transcript: Option<&mut Transcript>,
    ) -> io::Result<Traffic> {
        if self.is_ready(ready) { self.transfer(transcript) } else { Ok(Traffic::None) }
    }

    /// Records what is left in the sender's pipe. Both programs must have ended.
    pub fn record_remainder(&mut self, transcript: &mut Transcript) -> io::Result<()> {
        self.mark_receiver_ended();
        while pipes::has_unread(&self.from_sender) {
            self.transfer(Some(transcript))?;
        }
        Ok(())
    }

    /// Whether the judge holds bytes that it has still to write to the receiver.
    fn has_pending(&self) -> bool {
        self.has_receiver && self.relay.as_ref().is_some_and(|relay| !relay.pending.is_empty())
    }

    fn transfer(&mut self, transcript: Option<&mut Transcript>) -> io::Result<Traffic> {
        let mut traffic = Traffic::Earlier;
        if !self.has_pending() {
            let mut buffer = [0; 16 << 10];
            let length = pipes::read(&self.from_sender, &mut buffer)?;
            self.sender_has_closed = length == 0;
            traffic = if length == 0 { Traffic::None } else { Traffic::New };
            if let Some(transcript) = transcript {
                transcript.push(self.sender, &buffer[..length]);
            }
            match &mut self.relay {
                Some(relay) if self.has_receiver => relay.pending.extend(&buffer[..length]),
                _ => self.discarded_bytes += length as u64,
            }
        }
        if let (Some(relay), Some(pipe)) = (&mut self.relay, &mut self.to_receiver) {
            match pipes::write(pipe, &relay.pending) {
                Ok(length) => _ = relay.pending.drain(..length),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    if traffic == Traffic::Earlier {
                        traffic = Traffic::None;
                    }
                }
                Err(error) => return Err(error),
            }
        }
        Ok(traffic)
    }
}
