//! Places for dialogues: as many as there are jobs, each on a core of its own if there are enough.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::threads::lock;

pub struct Seats {
    free: Mutex<Vec<Option<usize>>>,
    freed: Condvar,
}

pub struct Seat<'a> {
    pub core: Option<usize>,
    seats: &'a Seats,
}

impl Seats {
    pub fn new(count: usize, cores: &[usize]) -> Self {
        let free = (0..count).rev().map(|seat| Some(cores[seat.checked_rem(cores.len())?]));
        Self { free: Mutex::new(free.collect()), freed: Condvar::new() }
    }

    /// Waits for a free one.
    pub fn take(&self) -> Seat<'_> {
        let free = self.freed.wait_while(lock(&self.free), |free| free.is_empty());
        Seat { core: free.unwrap_or_else(PoisonError::into_inner).pop().flatten(), seats: self }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        lock(&self.seats.free).push(self.core);
        self.seats.freed.notify_one();
    }
}
