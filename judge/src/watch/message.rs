//! What wakes the watcher's own thread.

use std::path::PathBuf;

use base::error::Result;
use model::{FilesRead, ProblemResult};

pub enum Message {
    /// Something in a watched folder may have changed.
    Changed,
    /// The round in progress has built this source.
    Built(PathBuf, FilesRead),
    /// The round is over. It has no results if it was stopped before it had reported them.
    Finished(Result<Option<Vec<ProblemResult>>>),
}
