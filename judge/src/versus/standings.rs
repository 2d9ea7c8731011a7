//! Turns each round into one observation for each pair of contenders, and says what those show.

use std::cmp::Ordering;

use model::{Difference, Entry, Estimate, Goal, Measure, Round, RoundInputs, VersusSetup};

use super::sequential::{Sample, SequentialTest};

/// The chance that any of a comparison's intervals is ever wrong.
const ERROR_RATE: f64 = 0.05;

/// Two copies of one program can differ this much in time, by where they lie in memory.
const NEGLIGIBLE_TIME: f64 = 0.02;

/// By the rule of three, what has not happened in `n` rounds may still happen in `3/n` of them.
const UNSEEN_FAILURES: f64 = 3.0;
/// So after this many rounds, a failure that has not been seen is rarer than 1 in 20.
const ROUNDS_FOR_A_SMALL_LEAD: f64 = 60.0;

pub struct Standings<'a> {
    setup: &'a VersusSetup,
    test: SequentialTest,
    /// `samples[a][b]` has the advantages of `a` over `b`, for each `b` below `a`.
    samples: Vec<Vec<Sample>>,
    first_input: Option<String>,
    inputs_vary: bool,
}

impl<'a> Standings<'a> {
    pub fn new(setup: &'a VersusSetup) -> Self {
        let count = setup.contenders.len();
        // Games are won or lost whole, while scores may differ in their seventh digit.
        let powers = match setup.measure {
            Measure::Game => -5..=0,
            Measure::Time => -5..=6,
            Measure::Score => -6..=22,
        };
        // This is Bonferroni's correction.
        let pairs = count * (count - 1) / 2;
        Self {
            setup,
            test: SequentialTest::new(powers, ERROR_RATE / pairs as f64),
            samples: (0..count).map(|a| vec![Sample::default(); a]).collect(),
            first_input: None,
            inputs_vary: false,
        }
    }

    pub fn add(&mut self, round: &Round) {
        if let Some(input) = &round.input {
            self.inputs_vary |= self.first_input.get_or_insert_with(|| input.clone()) != input;
        }
        for (a, samples) in self.samples.iter_mut().enumerate() {
            for (b, sample) in samples.iter_mut().enumerate() {
                if let Some(advantage) = advantage_in(self.setup, round, a, b) {
                    sample.add(advantage);
                }
            }
        }
    }

    /// Whether all the scores come from one input, which the generator printed for every seed.
    pub fn inputs_never_vary(&self) -> bool {
        self.setup.measure == Measure::Score
            && self.first_input.is_some()
            && !self.inputs_vary
            && self.sample(1, 0).count() > 1.0
    }

    /// The contender that is shown to be better than every other.
    pub fn best(&self) -> Option<usize> {
        self.all().find(|&a| self.others(a).all(|b| self.shown_lead(a, b).is_some()))
    }

    /// Whether to play no more rounds. A small lead must wait, since a failure that has not yet
    /// been seen could undo it. A list of cases is no random sample, so it is played to its end.
    pub fn is_decided(&self) -> bool {
        let is_safe = |a, b| {
            let rounds = self.sample(a, b).count();
            self.shown_lead(a, b).is_some_and(|lead| {
                rounds >= ROUNDS_FOR_A_SMALL_LEAD || lead.low * rounds >= UNSEEN_FAILURES
            })
        };
        self.setup.runs.is_none()
            && !matches!(self.setup.inputs, RoundInputs::EachCase { .. })
            && self.all().any(|a| self.others(a).all(|b| is_safe(a, b)))
    }

    pub fn rank(&self, a: usize) -> usize {
        1 + self.others(a).filter(|&b| self.shown_lead(b, a).is_some()).count()
    }

    /// The contenders by rank, and then by their total advantage over the others.
    pub fn order(&self) -> Vec<usize> {
        let total = |a| self.others(a).map(|b| self.sample(a, b).mean()).sum::<f64>();
        let mut keyed = Vec::from_iter(self.all().map(|a| (self.rank(a), total(a), a)));
        keyed.sort_by(|x, y| x.0.cmp(&y.0).then(y.1.total_cmp(&x.1)));
        keyed.into_iter().map(|(.., a)| a).collect()
    }

    pub fn difference(&self, a: usize, b: usize) -> Difference {
        Difference {
            solution: a,
            over: b,
            estimate: self.estimate(self.sample(a, b)),
            is_shown: self.shown_lead(a, b).is_some(),
            advantages: Vec::new(),
            history: Vec::new(),
        }
    }

    pub fn estimate(&self, sample: Sample) -> Estimate {
        if self.inputs_never_vary() {
            return Estimate { mean: sample.mean(), low: -1.0, high: 1.0 };
        }
        self.test.estimate(sample)
    }

    fn shown_lead(&self, a: usize, b: usize) -> Option<Estimate> {
        if self.inputs_never_vary() {
            return None;
        }
        let bound = if self.setup.measure == Measure::Time { NEGLIGIBLE_TIME } else { 0.0 };
        self.test.estimate_above(self.sample(a, b), bound)
    }

    fn sample(&self, a: usize, b: usize) -> Sample {
        if a > b { self.samples[a][b] } else { self.samples[b][a].negated() }
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.samples.len()
    }

    fn others(&self, a: usize) -> impl Iterator<Item = usize> {
        self.all().filter(move |&b| b != a)
    }
}

/// The mean advantage of contender `a` over `b` in the matches of `round`, if they met there.
pub fn advantage_in(setup: &VersusSetup, round: &Round, a: usize, b: usize) -> Option<f64> {
    let (mut sum, mut meetings) = (0.0, 0.0);
    for entries in &round.matches {
        for own in entries.iter().filter(|entry| entry.solution == a) {
            for other in entries.iter().filter(|entry| entry.solution == b) {
                sum += advantage(setup, own, other);
                meetings += 1.0;
            }
        }
    }
    (meetings > 0.0).then(|| sum / meetings)
}

/// How much better `own` is than `other`, from -1 to 1. A failure loses by the most to any value.
///
/// Scores and times differ as a share of the larger, so that every input weighs the same.
pub fn advantage(setup: &VersusSetup, own: &Entry, other: &Entry) -> f64 {
    let (own, other) = match (own.value, other.value) {
        (Some(own), Some(other)) if setup.goal == Some(Goal::Min) => (-own, -other),
        (Some(own), Some(other)) => (own, other),
        (Some(_), None) => return 1.0,
        (None, Some(_)) => return -1.0,
        (None, None) => return 0.0,
    };
    match (setup.measure, own.partial_cmp(&other)) {
        (_, Some(Ordering::Equal) | None) => 0.0,
        (Measure::Game, _) => (own - other).signum(),
        _ => ((own - other) / own.abs().max(other.abs())).clamp(-1.0, 1.0),
    }
}
