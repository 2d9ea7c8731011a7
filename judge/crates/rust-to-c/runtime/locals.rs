//! Keeps all thread-local variables in one block, which is saved and reset for each new thread.

use std::cell::Cell;
use std::{arch, ptr, slice};

/// The size and the initial contents of the block. The linker writes it.
#[repr(C)]
struct Template {
    size: usize,
    /// How many of the block's first bytes are copied from `bytes`. The rest are zero.
    given: usize,
    bytes: *const u8,
}

extern "C" {
    fn __cxa_atexit(run: Run, object: *mut u8, library: *mut u8) -> i32;
    static judge_locals_template: Template;
}

type Run = unsafe extern "C" fn(*mut u8);

thread_local! {
    /// The running thread's destructors. This is null on the main thread, where `exit` runs them.
    static DESTRUCTORS: Cell<*mut Vec<(Run, *mut u8)>> = const { Cell::new(ptr::null_mut()) };
}

fn block() -> *mut u8 {
    let block;
    unsafe {
        arch::asm!("mov {0}, qword ptr fs:[0]", "lea {0}, [{0} + judge_locals@tpoff]", out(reg) block);
    }
    block
}

/// Gives every variable its initial value.
pub fn reset() {
    unsafe {
        let Template { size, given, bytes } = judge_locals_template;
        block().copy_from_nonoverlapping(bytes, given);
        block().add(given).write_bytes(0, size - given);
        barrier();
    }
}

/// Runs `work` with variables of its own, as a new thread has.
pub fn with_fresh(work: impl FnOnce()) {
    unsafe {
        let saved = slice::from_raw_parts(block(), judge_locals_template.size).to_vec();
        reset();
        let mut destructors = Vec::new();
        let destructors = ptr::addr_of_mut!(destructors);
        DESTRUCTORS.with(|own| own.set(destructors));
        work();
        while let Some((run, object)) = (*destructors).pop() {
            run(object);
        }
        block().copy_from_nonoverlapping(saved.as_ptr(), saved.len());
        barrier();
    }
}

/// Stops reordering, since the compiler does not know that the block holds the variables.
unsafe fn barrier() {
    arch::asm!("");
}

#[no_mangle]
unsafe extern "C" fn __cxa_thread_atexit_impl(run: Run, object: *mut u8, _: *mut u8) -> i32 {
    match DESTRUCTORS.with(Cell::get).as_mut() {
        Some(destructors) => destructors.push((run, object)),
        None => return __cxa_atexit(run, object, ptr::null_mut()),
    }
    0
}
