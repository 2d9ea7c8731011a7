//! Catches Ctrl-C, for a command that has something to finish first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base::error::{Error, Result};

/// What a shell reports for a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

/// From now on Ctrl-C sets `stop`, and only a second one ends the judge.
pub fn catch(stop: Arc<AtomicBool>) -> Result<()> {
    let caught = ctrlc::set_handler(move || {
        if stop.swap(true, Ordering::Relaxed) {
            std::process::exit(STATUS.into());
        }
    });
    caught.map_err(|cause| Error::new(format!("cannot listen for Ctrl-C: {cause}")))
}
