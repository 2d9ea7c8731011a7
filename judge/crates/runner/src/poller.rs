//! Waits for a run's events, and wakes now and then to see whether the run is cancelled or lost.

use std::io;
use std::time::{Duration, Instant};

use crate::system::{self, Interest, Ready};

const SHORTEST_TIMEOUT: Duration = Duration::from_millis(20);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(2);

/// A starved thread sleeps this many times as long as it last had to wait for a core.
const SLEEP_PER_DELAY: u32 = 4;

/// A program counts as idle only while the judge's thread sleeps too. So a thread that has nothing
/// to do must spend most of its time asleep, even where each waking costs a long wait for a core.
#[derive(Clone, Copy, Default)]
pub struct Poller {
    /// The last poll that timed out returned this much too late.
    delay: Duration,
}

impl Poller {
    pub fn wait(&mut self, interests: &[Interest<'_>]) -> io::Result<Ready> {
        let timeout = (self.delay * SLEEP_PER_DELAY).clamp(SHORTEST_TIMEOUT, LONGEST_TIMEOUT);
        let started = Instant::now();
        let ready = system::poll(interests, timeout)?;
        if ready.is_empty() {
            self.delay = started.elapsed().saturating_sub(timeout);
        }
        Ok(ready)
    }
}
