//! Places for dialogues: as many as there are jobs, each on a core of its own if there are enough.

use std::sync::{Condvar, Mutex, PoisonError};

use base::threads::lock;

pub struct CoreSlots {
    free: Mutex<Vec<Option<usize>>>,
    freed: Condvar,
}

pub struct CoreSlot<'a> {
    pub core: Option<usize>,
    core_slots: &'a CoreSlots,
}

impl CoreSlots {
    pub fn new(count: usize, cores: &[usize]) -> Self {
        let free = (0..count).rev().map(|seat| Some(cores[seat.checked_rem(cores.len())?]));
        Self { free: Mutex::new(free.collect()), freed: Condvar::new() }
    }

    /// Waits for a free one.
    pub fn take(&self) -> CoreSlot<'_> {
        let free = self.freed.wait_while(lock(&self.free), |free| free.is_empty());
        CoreSlot {
            core: free.unwrap_or_else(PoisonError::into_inner).pop().flatten(),
            core_slots: self,
        }
    }
}

impl Drop for CoreSlot<'_> {
    fn drop(&mut self) {
        lock(&self.core_slots.free).push(self.core);
        self.core_slots.freed.notify_one();
    }
}
