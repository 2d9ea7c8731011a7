//! Assigns cores to dialogues. There is one slot for each job, on its own core if there are enough.

use std::sync::{Condvar, Mutex, PoisonError};

use base::threads::lock;

pub struct CoreSlots {
    free: Mutex<Vec<Option<usize>>>,
    freed: Condvar,
}

/// A slot becomes free again when it is dropped.
pub struct CoreSlot<'a> {
    /// The core is `None` on a system that cannot tie a program to one.
    pub core: Option<usize>,
    owner: &'a CoreSlots,
}

impl CoreSlots {
    /// The first slots to be taken get the first of `cores`.
    pub fn new(count: usize, cores: &[usize]) -> Self {
        let core_of = |slot| if cores.is_empty() { None } else { Some(cores[slot % cores.len()]) };
        let free = (0..count).rev().map(core_of).collect();
        Self { free: Mutex::new(free), freed: Condvar::new() }
    }

    /// Waits until a slot is free, and takes it.
    pub fn take(&self) -> CoreSlot<'_> {
        let free = self.freed.wait_while(lock(&self.free), |free| free.is_empty());
        let core = free.unwrap_or_else(PoisonError::into_inner).pop().flatten();
        CoreSlot { core, owner: self }
    }
}

impl Drop for CoreSlot<'_> {
    fn drop(&mut self) {
        lock(&self.owner.free).push(self.core);
        self.owner.freed.notify_one();
    }
}
