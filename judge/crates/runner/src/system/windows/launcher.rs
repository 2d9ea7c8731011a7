//! Lets a limited number of programs run at once, in the order of their requests.

use std::sync::{Arc, Condvar, Mutex};

use base::error::Result;
use base::threads::lock;

use super::sys;
use crate::system::request::Confinement;

/// A launcher runs at most `jobs` programs at once. Further requests wait their turn in order.
pub struct Launcher(Arc<Queue>);

struct Queue {
    jobs: usize,
    counts: Mutex<Counts>,
    has_moved: Condvar,
}

#[derive(Default)]
struct Counts {
    requested: usize,
    ended: usize,
}

/// A request's place in the queue, which it gives up when it is dropped.
pub(super) struct Place {
    queue: Arc<Queue>,
    number: usize,
}

impl Launcher {
    pub fn new(jobs: usize, _confinement: Confinement) -> Result<Self> {
        sys::suppress_error_dialogs();
        Ok(Self(Arc::new(Queue { jobs, counts: Mutex::default(), has_moved: Condvar::new() })))
    }

    /// There is no runner to start early.
    pub fn warm_up(&self) {}

    /// There is only one way to start a program.
    pub fn prefer_fast_start(&self) {}

    pub(super) fn enqueue(&self) -> Place {
        let mut counts = lock(&self.0.counts);
        counts.requested += 1;
        Place { queue: Arc::clone(&self.0), number: counts.requested }
    }
}

impl Place {
    pub fn wait_for_turn(&self) {
        let Queue { jobs, counts, has_moved } = &*self.queue;
        drop(has_moved.wait_while(lock(counts), |counts| self.number > counts.ended + jobs));
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.queue.counts).ended += 1;
        self.queue.has_moved.notify_all();
    }
}
