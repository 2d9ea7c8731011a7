//! What wakes the watcher's own thread.

use std::path::PathBuf;
use std::time::Instant;

use base::error::Result;
use engine::toolchain::BuildSnapshot;
use model::ProblemResult;

pub enum Message {
    Changed(Change),
    /// The system has dropped some events, so anything may have changed.
    EventsLost,
    /// The round in progress has built a source, or has failed to.
    Built(Box<BuildSnapshot>),
    /// The round is over. It has no results if it was stopped before it had reported them.
    Finished(Result<Option<Vec<ProblemResult>>>),
}

/// Something has happened to a watched folder, or to an entry of one.
pub struct Change {
    pub path: PathBuf,
    /// When the path was created, if that is what happened.
    pub created_at: Option<Instant>,
}
