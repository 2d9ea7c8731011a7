//! What a back end reports about a file.

use serde::{Deserialize, Serialize};

/// Each time is a pair of seconds and nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileStatus {
    /// No two files on one file system have the same identifier at the same time.
    pub id: u64,
    pub size: u64,
    pub modified: (i64, i64),
    /// The system sets this time whenever the file's contents or attributes change.
    pub changed: (i64, i64),
}
