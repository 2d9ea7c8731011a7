//! The rounds of `judge versus`, and what they show. The field names are those of its JSON.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::results::CaseResult;
use crate::score::Goal;
use crate::verdict::Verdict;

/// What the contenders are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Score,
    /// Only the order of the values in a match counts.
    Game,
    /// The values are milliseconds of CPU time.
    Time,
}

/// All that decides which rounds are played. The parts of one comparison agree in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VersusSetup {
    pub problem: String,
    pub measure: Measure,
    /// Which way the values are better. If the problem does not say, higher is assumed.
    pub goal: Option<Goal>,
    /// The contenders, as the user named them.
    pub contenders: Vec<String>,
    /// The commit of each contender, or none for one that is in the work tree.
    pub commits: Vec<Option<String>>,
    pub inputs: RoundInputs,
    /// The number of rounds, if it was fixed beforehand.
    pub runs: Option<u64>,
    /// A hash of each program, of the limits and of any cases. It is the same on every machine.
    pub fingerprints: BTreeMap<String, String>,
    /// The judge's arguments for this comparison, without those that choose the rounds.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", tag = "kind")]
pub enum RoundInputs {
    /// Each round has a seed of its own. They count up from `first`.
    Seeds { first: u64, size: u32 },
    /// Each case is one round, and is never repeated.
    EachCase { cases: u64 },
    /// Each round runs every case.
    AllCases { cases: u64 },
}

/// One part of a comparison that is split into `parts`. They are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Partition {
    pub part: u32,
    pub parts: u32,
}

impl Partition {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };

    pub fn is_valid(self) -> bool {
        (1..=self.parts).contains(&self.part)
    }

    /// The numbers of this part's rounds, out of `total`.
    pub fn rounds(self, total: u64) -> impl Iterator<Item = u64> + Send {
        (u64::from(self.part)..=total).step_by(self.parts as usize)
    }
}

impl FromStr for Partition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text.split_once('/').and_then(|(part, parts)| {
            Some(Self { part: part.parse().ok()?, parts: parts.parse().ok()? })
        });
        parsed.filter(|it| it.is_valid()).ok_or("write K/N with K from 1 to N, such as 2/8".into())
    }
}

impl Display for Partition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}

/// One observation: all that the contenders did on one input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Round {
    /// Rounds are numbered from 1.
    pub number: u64,
    pub seed: Option<u64>,
    pub case: Option<String>,
    /// A hash of the input, if a generator made it.
    pub input: Option<String>,
    /// Entries are compared only within a match. A round of games has a match for each seating,
    /// with its entries in the order of the seats, and any other round has one match.
    pub matches: Vec<Vec<Entry>>,
}

impl Round {
    /// The first failure of the contender at index `solution`.
    pub fn failure_of(&self, solution: usize) -> Option<&EntryFailure> {
        let own = self.matches.iter().flatten().filter(|entry| entry.solution == solution);
        own.filter_map(|entry| entry.failure.as_deref()).next()
    }
}

/// What one contender achieved in one match.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The index of the contender.
    pub solution: usize,
    /// A failure has no value.
    pub value: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Box<EntryFailure>>,
    /// This is kept only when a single round is played.
    #[serde(skip)]
    pub stderr: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EntryFailure {
    /// The verdict's code.
    pub verdict: String,
    pub message: String,
    /// The case that failed, in a round of several.
    pub case: Option<String>,
}

impl Entry {
    /// The entry has `value` only if `result` is accepted.
    pub fn new(solution: usize, result: CaseResult, value: Option<f64>) -> Self {
        let CaseResult { verdict, message, stderr, .. } = result;
        if verdict == Verdict::Accepted {
            return Self { solution, value, failure: None, stderr };
        }
        let failure = EntryFailure { verdict: verdict.code().into(), message, case: None };
        Self { solution, value: None, failure: Some(Box::new(failure)), stderr }
    }
}

/// Why no more rounds were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum VersusEnding {
    Decided,
    AllRounds,
    OutOfTime,
    Interrupted,
    /// The judge or a helper failed in the next round.
    Error,
}

#[derive(Clone, Debug, Serialize)]
pub struct VersusResult {
    #[serde(flatten)]
    pub setup: VersusSetup,
    pub partition: Option<Partition>,
    pub rounds: usize,
    pub ending: VersusEnding,
    /// The contender that is shown to be better than every other.
    pub best: Option<String>,
    /// These are in the order of the contenders.
    pub solutions: Vec<Standing>,
    /// There is one for each pair. Those of the leading contender come first.
    pub differences: Vec<Difference>,
    /// The generator printed the same input for every seed, so the scores are no evidence.
    pub inputs_never_vary: bool,
    /// The indices of the contenders, with the leading one first.
    #[serde(skip)]
    pub order: Vec<usize>,
    /// The rounds that are worth replaying, by contender.
    #[serde(skip)]
    pub notable: Vec<NotableRound>,
    /// Where the generated input is, if there was a single round.
    #[serde(skip)]
    pub input_file: Option<PathBuf>,
    pub results: Vec<Round>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Standing {
    pub path: String,
    /// This is 1 more than the number of contenders that are shown to be better.
    pub rank: usize,
    /// There is none if a failure would improve it. For games, it is the share of them won, with a
    /// draw as half.
    pub mean: Option<f64>,
    /// The matches in which it was ahead of all the others.
    pub wins: usize,
    /// The matches in which it shared the first place.
    pub draws: usize,
    pub losses: usize,
    pub failures: usize,
}

/// A mean advantage, which lies from -1 to 1, and its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

/// The advantage of one contender over another.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub solution: usize,
    pub over: usize,
    #[serde(flatten)]
    pub estimate: Estimate,
    /// Whether the evidence shows that `solution` is the better.
    pub is_shown: bool,
    /// The advantage in each round, by the round's index in the results.
    #[serde(skip)]
    pub advantages: Vec<(usize, f64)>,
    /// The estimate as it stood after some of those rounds.
    #[serde(skip)]
    pub history: Vec<(usize, Estimate)>,
}

/// A round in which a contender failed, or lost by much.
#[derive(Clone, Debug)]
pub struct NotableRound {
    pub solution: usize,
    /// The round's index in the results.
    pub round: usize,
    /// The contender that it lost to, and by how much. A failure has neither.
    pub loss: Option<(usize, f64)>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct VersusProgress<'a> {
    pub setup: &'a VersusSetup,
    pub rounds: usize,
    /// The leader's advantage over the next contender, once there is a round.
    pub lead: Option<&'a Difference>,
}
