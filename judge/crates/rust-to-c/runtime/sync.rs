//! Replaces `std::sync`. Waiting for another thread is refused, since only one runs at a time.

pub use std::sync::*;

pub mod mpsc {
    pub use std::sync::mpsc::*;

    pub fn channel<T>() -> (Sender<T>, Receiver<T>) {
        crate::refuse!("channel");
        std::sync::mpsc::channel()
    }

    pub fn sync_channel<T>(bound: usize) -> (SyncSender<T>, Receiver<T>) {
        crate::refuse!("channel");
        std::sync::mpsc::sync_channel(bound)
    }
}

#[derive(Debug, Default)]
pub struct Condvar(std::sync::Condvar);

impl Condvar {
    pub const fn new() -> Self {
        Self(std::sync::Condvar::new())
    }
}

impl std::ops::Deref for Condvar {
    type Target = std::sync::Condvar;

    fn deref(&self) -> &Self::Target {
        crate::refuse!("condvar");
        &self.0
    }
}

#[derive(Debug)]
pub struct Barrier(std::sync::Barrier);

impl Barrier {
    pub fn new(threads: usize) -> Self {
        crate::refuse!("barrier");
        Self(std::sync::Barrier::new(threads))
    }

    pub fn wait(&self) -> BarrierWaitResult {
        self.0.wait()
    }
}
