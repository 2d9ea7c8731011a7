//! The crate that replaces `std` when a solution is translated to C. It re-exports `std`, except
//! for the parts that need a second thread or unwinding. It builds on Rust 1.70.

#[path = "floats/mod.rs"]
pub mod judge_floats;
#[path = "start.rs"]
pub mod judge_start;
mod libc;
mod locals;
pub mod sync;
pub mod thread;

pub use std::*;

pub mod panic {
    pub use std::panic::*;

    pub fn catch_unwind<F: FnOnce() -> R + UnwindSafe, R>(work: F) -> std::thread::Result<R> {
        crate::refuse!("catch_unwind");
        Ok(work())
    }
}

/// Calls a function that does not exist. If the call is reachable, the linker reports the feature.
macro_rules! refuse {
    ($name:literal) => {{
        extern "C" {
            #[link_name = concat!("judge_refuse_", $name)]
            fn refused();
        }
        unsafe { refused() }
    }};
}
use refuse;

/// Defines the entry point. It is a macro so that it has this crate's edition, not the solution's.
#[macro_export]
macro_rules! judge_entry {
    ($main:path) => {
        #[export_name = "judge_entry"]
        pub extern "C" fn __judge_entry() -> ! {
            use $crate::judge_start::Status as _;
            $crate::judge_start::run(|| $crate::judge_start::Returned::by($main).judge_status())
        }
    };
    () => {
        #[export_name = "judge_entry"]
        pub extern "C" fn __judge_entry() -> ! {
            $crate::judge_start::run_exported_main()
        }
    };
}

/// The linker sends every panic here.
#[no_mangle]
extern "C" fn judge_panic() -> ! {
    unsafe { libc::_exit(101) }
}
