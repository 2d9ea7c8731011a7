//! The meaning of the `NTSTATUS` that ended a program.

use std::fmt;

use windows_sys::Win32::Foundation as status;

use crate::system::outcome::{CrashCode, ExitReason};

pub const KILLED: CrashCode = status::STATUS_CANCELLED;

const UNCAUGHT_CPP_EXCEPTION: CrashCode = 0xE06D_7363_u32 as i32;

/// A crash is only an exit status in a range that programs do not use. `exit(-1)` lies outside it.
pub(super) fn reason_for(code: u32) -> ExitReason {
    let is_crash = matches!(code, 0x8000_0001..=0x8000_0004 | 0xC000_0000..=0xCFFF_FFFF);
    let code = code as i32;
    if is_crash || code == UNCAUGHT_CPP_EXCEPTION {
        ExitReason::Crashed(code)
    } else {
        ExitReason::Exited(code)
    }
}

/// `abort` ends a program with the status that was first meant for a damaged stack.
pub fn is_abort(code: CrashCode) -> bool {
    code == status::STATUS_STACK_BUFFER_OVERRUN
}

/// A write to a closed pipe fails, and does not end the program.
pub fn is_closed_pipe(_code: CrashCode) -> bool {
    false
}

/// The status does not fit in a byte, so this is what a Unix shell reports for the same fault.
pub fn shell_status(code: CrashCode) -> u8 {
    match code {
        KILLED => 137,
        _ if is_abort(code) => 134,
        _ => 139,
    }
}

pub fn describe(code: CrashCode, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let name = match code {
        status::STATUS_ACCESS_VIOLATION => "an access violation",
        status::STATUS_STACK_OVERFLOW => "a stack overflow",
        status::STATUS_STACK_BUFFER_OVERRUN => "an abort, or a failed assertion",
        status::STATUS_INTEGER_DIVIDE_BY_ZERO => "a division by zero",
        status::STATUS_INTEGER_OVERFLOW => "an overflow in a division",
        status::STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        status::STATUS_HEAP_CORRUPTION => "a corrupt heap",
        status::STATUS_BREAKPOINT => "a trap",
        status::STATUS_NO_MEMORY => "a lack of memory",
        status::STATUS_DLL_NOT_FOUND => "a missing DLL",
        status::STATUS_ENTRYPOINT_NOT_FOUND => "a DLL of the wrong version",
        status::STATUS_CONTROL_C_EXIT => "Ctrl-C",
        UNCAUGHT_CPP_EXCEPTION => "an uncaught exception",
        KILLED => "the judge",
        _ => "an exception",
    };
    write!(f, "{name} ({code:#010X})")
}
