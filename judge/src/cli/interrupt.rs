//! Ctrl-C, for a command that has something to finish first.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// What a shell reports for a program that Ctrl-C ended.
pub const STATUS: u8 = 128 + libc::SIGINT as u8;

/// From now on Ctrl-C sets the flag that is returned, and only a second one ends the judge.
pub fn catch() -> Result<&'static AtomicBool> {
    static IS_PRESSED: AtomicBool = AtomicBool::new(false);
    let caught = ctrlc::set_handler(|| {
        if IS_PRESSED.swap(true, Ordering::Relaxed) {
            std::process::exit(STATUS.into());
        }
    });
    caught.map_err(|cause| Error::new(format!("cannot listen for Ctrl-C: {cause}")))?;
    Ok(&IS_PRESSED)
}
