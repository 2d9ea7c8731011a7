//! What the user asked of a comparison, and how long that lets it go on.

use std::time::Duration;

use model::Partition;

/// Every round is kept, for the JSON and the report.
pub const MAX_RUNS: u64 = 1_000_000;

pub const MAX_CONTENDERS: usize = 64;

const DEFAULT_RUNS: u64 = 1000;
const DEFAULT_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Debug, Default)]
pub struct VersusOptions {
    /// The seed of the first round. It counts up from there.
    pub seed: u64,
    /// The generator gets this size in every round.
    pub size: u32,
    /// This many rounds are played, whatever they show.
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub partition: Option<Partition>,
    /// The user chose cases, so a generator is not used.
    pub wants_cases: bool,
    /// The judge's arguments for this comparison, without those that choose the rounds.
    pub arguments: Vec<String>,
}

impl VersusOptions {
    /// A time that is given without a number of runs is used in full, unless the evidence decides.
    pub fn most_rounds(&self) -> u64 {
        self.runs.unwrap_or(if self.time.is_some() { MAX_RUNS } else { DEFAULT_RUNS })
    }

    /// A number of runs that is given without a time is played in full, however long it takes.
    pub fn most_time(&self) -> Duration {
        self.time.unwrap_or(if self.runs.is_some() { Duration::MAX } else { DEFAULT_TIME })
    }
}
