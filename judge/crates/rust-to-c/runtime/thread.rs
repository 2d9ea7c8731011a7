//! Replaces `std::thread`. A thread from a `Builder` is an ordinary call on a stack of its own.

pub use std::thread::*;
use std::{arch, io};

const DEFAULT_STACK: usize = 2 << 20;

#[derive(Debug, Default)]
pub struct Builder {
    stack_size: Option<usize>,
}

impl Builder {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn name(self, _name: String) -> Self {
        self
    }

    pub fn stack_size(self, size: usize) -> Self {
        Self { stack_size: Some(size) }
    }

    pub fn spawn<F, T>(self, work: F) -> io::Result<JoinHandle<T>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        Ok(self.defer(work))
    }

    pub fn spawn_scoped<'scope, F, T>(
        self,
        _scope: &'scope Scope<'scope, '_>,
        work: F,
    ) -> io::Result<ScopedJoinHandle<'scope, T>>
    where
        F: FnOnce() -> T + Send + 'scope,
        T: Send + 'scope,
    {
        Ok(self.defer(work))
    }

    fn defer<'a, T>(self, work: impl FnOnce() -> T + Send + 'a) -> ScopedJoinHandle<'a, T> {
        let stack_size = self.stack_size.unwrap_or(0).max(DEFAULT_STACK);
        ScopedJoinHandle { work: Some(Box::new(work)), stack_size }
    }
}

pub fn spawn<F, T>(work: F) -> JoinHandle<T>
where
    F: FnOnce() -> T + Send + 'static,
    T: Send + 'static,
{
    crate::refuse!("spawn");
    Builder::new().defer(work)
}

pub fn park() {
    crate::refuse!("park");
}

pub type JoinHandle<T> = ScopedJoinHandle<'static, T>;

/// The work runs when this is joined or dropped. By then the caller has released its locks.
pub struct ScopedJoinHandle<'a, T> {
    work: Option<Box<dyn FnOnce() -> T + Send + 'a>>,
    stack_size: usize,
}

impl<T> ScopedJoinHandle<'_, T> {
    pub fn join(mut self) -> Result<T> {
        Ok(self.run().unwrap())
    }

    pub fn is_finished(&self) -> bool {
        crate::refuse!("is_finished");
        false
    }

    fn run(&mut self) -> Option<T> {
        let (mut work, mut result) = (Some(self.work.take()?), None);
        let mut call = || result = work.take().map(|work| work());
        crate::locals::with_fresh(|| on_new_stack(self.stack_size, &mut call));
        result
    }
}

impl<T> Drop for ScopedJoinHandle<'_, T> {
    fn drop(&mut self) {
        self.run();
    }
}

impl<T> std::fmt::Debug for ScopedJoinHandle<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JoinHandle { .. }")
    }
}

fn on_new_stack(size: usize, mut work: &mut dyn FnMut()) {
    extern "C" fn call(work: &mut &mut dyn FnMut()) {
        work();
    }
    let mut stack = Vec::<u8>::with_capacity(size);
    let top = (stack.as_mut_ptr() as usize + size) & !15;
    unsafe {
        arch::asm!(
            "xchg rsp, r12",
            "call {call}",
            "mov rsp, r12",
            call = sym call,
            inout("r12") top => _,
            in("rdi") &mut work,
            clobber_abi("C"),
        );
    }
}
