//! Runs the solution's `main`, and exits with its status.

use std::process::{self, Termination};
use std::{hint, mem, ptr};

use crate::{libc, locals};

#[inline(always)]
pub fn run(main: impl FnOnce() -> u8) -> ! {
    locals::reset();
    // Unlike a return to C, this flushes standard output.
    process::exit(main().into())
}

/// Runs the `main` that a solution with `#![no_main]` exports, as the C library would.
#[inline(always)]
pub fn run_exported_main() -> ! {
    type Strings = *const *const u8;
    extern "C" {
        fn main(count: i32, arguments: Strings, environment: Strings) -> i32;
    }
    locals::reset();
    // Solutions declare `main` in many ways, and the optimiser must not see the mismatch.
    let main = hint::black_box(main as unsafe extern "C" fn(_, _, _) -> _);
    let none = [ptr::null()];
    unsafe { libc::exit(main(0, none.as_ptr(), none.as_ptr())) }
}

/// What `main` returned.
pub struct Returned<T>(T);

impl<T> Returned<T> {
    /// A direct call of a `main` that never returns would leave `T` unknown.
    #[inline(always)]
    pub fn by(main: impl FnOnce() -> T) -> Self {
        Self(main())
    }
}

pub trait Status {
    fn judge_status(self) -> u8;
}

impl<T: Termination> Status for Returned<T> {
    fn judge_status(self) -> u8 {
        // Stable Rust has no other way to read the number in an `ExitCode`.
        unsafe { mem::transmute(self.0.report()) }
    }
}

impl<T: Termination, E> Returned<Result<T, E>> {
    /// This wins over the trait's method. It does not print the error, since `{:?}` is large.
    pub fn judge_status(self) -> u8 {
        self.0.map_or(1, |value| Status::judge_status(Returned(value)))
    }
}
