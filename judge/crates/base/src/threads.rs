//! Shares work among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Context, Result};

/// Locks `mutex` even if it is poisoned. The panic that poisoned it will end the program anyway,
/// when that thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A queue of the task indices below `count`. Each is taken once, in order.
pub struct TaskQueue {
    next: AtomicUsize,
    count: usize,
}

impl TaskQueue {
    pub fn take(&self) -> Option<usize> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        if index < self.count { Some(index) } else { None }
    }
}

/// Runs `worker` on up to `threads` threads, this one included, with one queue of `count` tasks.
/// When a worker returns an error, the queue is emptied so that the others stop too.
pub fn run_in_parallel(
    count: usize,
    threads: usize,
    worker: impl Fn(&TaskQueue) -> Result<()> + Sync,
) -> Result<()> {
    let queue = TaskQueue { next: AtomicUsize::new(0), count };
    let work = || worker(&queue).inspect_err(|_| queue.next.store(count, Ordering::Relaxed));
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work);
        let others: Result<Vec<_>, _> = (1..threads.min(count)).map(spawn).collect();
        let others = others.doing("start a thread")?;
        let join = |other: std::thread::ScopedJoinHandle<'_, _>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        let own = work();
        others.into_iter().map(join).fold(own, Result::and)
    })
}
