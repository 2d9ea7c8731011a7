//! Reads from a program's standard error that a thread died. Its exit status does not show that.

use runner::Finished;

use super::runnable::Runnable;

/// What Java and Python call a recursion that went too deep.
const STACK_OVERFLOWS: [&str; 2] = ["StackOverflowError", "RecursionError"];

/// The log from the first sign that an exception ended a thread, if there is one.
pub fn in_thread<'a>(finished: &'a Finished, runnable: &Runnable) -> Option<&'a [u8]> {
    let signs = runnable.program.language().uncaught_in_thread.iter();
    let start =
        signs.filter_map(|sign| memchr::memmem::find(&finished.log, sign.as_bytes())).min()?;
    Some(&finished.log[start..])
}

/// The hint for a program that went on after one of its threads had died.
pub fn hint(finished: &Finished, runnable: &Runnable) -> Option<String> {
    let log = in_thread(finished, runnable)?;
    let is_in_log = |name: &&str| memchr::memmem::find(log, name.as_bytes()).is_some();
    let (cause, cure) = if STACK_OVERFLOWS.iter().any(is_in_log) {
        ("a recursion that went too deep", "; end it sooner, or allow the thread more depth")
    } else {
        ("an uncaught exception", "")
    };
    Some(format!(
        "a thread was ended by {cause}, which leaves the exit status at 0, so a site may judge only \
         what was printed{cure}"
    ))
}
