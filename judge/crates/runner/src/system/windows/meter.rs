//! Measures a running program from the judge, to time one turn of a dialogue.

use std::time::Duration;

/// Windows counts CPU time in ticks of 16 ms, which are too coarse for a turn. So a program uses no
/// CPU time and is always asleep, and whoever adds the two gets the time on the wall clock.
pub struct Meter;

impl Meter {
    pub fn find_processes(&mut self) {}

    pub fn cpu(&mut self) -> Duration {
        Duration::ZERO
    }

    pub fn core_wait(&self) -> Duration {
        Duration::ZERO
    }

    pub fn is_asleep(&self) -> bool {
        true
    }
}
