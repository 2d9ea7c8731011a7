//! Sharing work among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Context, Result};

/// A panic in another thread ends the program when that thread is joined, so poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands out the numbers below `count`, each once and in order.
pub struct Turns {
    next: AtomicUsize,
    count: usize,
}

impl Turns {
    pub fn take(&self) -> Option<usize> {
        Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&turn| turn < self.count)
    }
}

/// Runs `worker` on up to `threads` threads, this one included, to get through `count` turns.
/// After an error no further turn is given out.
pub fn share(
    count: usize,
    threads: usize,
    worker: impl Fn(&Turns) -> Result<()> + Sync,
) -> Result<()> {
    let turns = Turns { next: AtomicUsize::new(0), count };
    let work = || worker(&turns).inspect_err(|_| turns.next.store(count, Ordering::Relaxed));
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
