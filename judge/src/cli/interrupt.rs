//! Catches Ctrl-C, for a command that has something to finish first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base::error::{Error, Result};

/// What a shell reports for a program that Ctrl-C ended.
pub const STATUS: u8 = 130;

static IS_IGNORED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C sets `stop`, and only a second one ends the judge.
pub fn catch(stop: Arc<AtomicBool>) -> Result<()> {
    let caught = ctrlc::set_handler(move || {
        if !IS_IGNORED.load(Ordering::Relaxed) && stop.swap(true, Ordering::Relaxed) {
            std::process::exit(STATUS.into());
        }
    });
    caught.map_err(|cause| Error::new(format!("cannot listen for Ctrl-C: {cause}")))
}

/// Leaves Ctrl-C to the program that `wait` waits for. After that, it works as [`catch`] says.
pub fn ignore_during<T>(stop: &Arc<AtomicBool>, wait: impl FnOnce() -> T) -> Result<T> {
    catch(Arc::clone(stop))?;
    IS_IGNORED.store(true, Ordering::Relaxed);
    let result = wait();
    IS_IGNORED.store(false, Ordering::Relaxed);
    Ok(result)
}
