//! The turns of an interactive solution, in each of which it reads some input and replies.

use std::time::Duration;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Turn {
    pub time: Duration,
    /// The first turn is number 1.
    pub number: usize,
}

/// The time that a solution may take in a turn. `None` sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TurnLimits {
    pub first: Option<Duration>,
    pub later: Option<Duration>,
}

impl TurnLimits {
    pub fn is_set(self) -> bool {
        self != Self::default()
    }

    pub fn of_turn(self, number: usize) -> Option<Duration> {
        if number == 1 { self.first } else { self.later }
    }

    /// The share of its limit that `turn` took, or 0 if it had no limit.
    fn share_used(self, turn: Turn) -> f64 {
        self.of_turn(turn.number).map_or(0.0, |limit| turn.time.div_duration_f64(limit))
    }

    #[must_use]
    pub fn times(self, factor: u32) -> Self {
        let scale = |limit: Duration| limit * factor;
        Self { first: self.first.map(scale), later: self.later.map(scale) }
    }

    /// The turn that came nearer to its limit. A first turn that may take a second must not hide a
    /// later one that all but broke its own limit.
    pub fn slower(self, one: Option<Turn>, other: Option<Turn>) -> Option<Turn> {
        let by_share = |a: &Turn, b: &Turn| self.share_used(*a).total_cmp(&self.share_used(*b));
        other.into_iter().chain(one).max_by(by_share)
    }
}
