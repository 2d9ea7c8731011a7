//! What the user asked of a stress test. `judge shrink` leaves the fields of the search unset.

use std::time::Duration;

use model::Source;

#[derive(Clone, Debug, Default)]
pub struct StressOptions {
    /// This replaces the problem's own generator.
    pub generator: Option<Source>,
    /// This replaces the problem's brute.
    pub against: Option<Source>,
    /// The generator's seed in the first run. It counts up from there.
    pub seed: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub max_size: u32,
    pub shrink_unvalidated: bool,
}

impl StressOptions {
    /// The time for the search. Shrinking gets as much again.
    pub fn budget(&self) -> Duration {
        self.time.unwrap_or(Duration::from_secs(30))
    }

    /// A number of runs that is given without a time is made in full, however long it takes.
    pub fn search_time(&self) -> Duration {
        if self.time.is_none() && self.runs.is_some() { Duration::MAX } else { self.budget() }
    }
}
