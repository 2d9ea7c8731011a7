//! A test and a confidence interval that stay valid however often they are looked at.
//!
//! Let the observations be symmetric about `m`, as the differences between two equal contenders are
//! about 0. Let `S` be the sum of their deviations from `m`, and `V` the sum of the squares of
//! those. Then `exp(λS - λ²V/2)` is a supermartingale for every `λ` (de la Peña, 1999), with no
//! need for a known variance or for light tails. So is an average over many `λ`, which by Ville's
//! inequality ever reaches `1/α` with a chance of at most `α`. The values of `m` for which it is
//! lower form a confidence sequence. This is a discrete mixture, as in Howard, Ramdas, McAuliffe and
//! Sekhon, "Time-uniform, nonparametric, nonasymptotic confidence sequences" (2021).

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use model::Estimate;

/// The search for the interval's edge narrows by this factor at each step.
const SCAN_FACTOR: f64 = 0.9;
const SMALLEST_RADIUS: f64 = 1e-12;
const BISECTIONS: usize = 30;

/// Observations from -1 to 1, summed up by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    mean: f64,
    squared_deviations: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let step = value - self.mean;
        self.mean += step / self.count;
        self.squared_deviations += step * (value - self.mean);
    }

    pub fn count(self) -> f64 {
        self.count
    }

    pub fn mean(self) -> f64 {
        self.mean
    }

    /// The same observations with the opposite sign.
    pub fn negated(self) -> Self {
        Self { mean: 0.0 - self.mean, ..self }
    }
}

pub struct SequentialTest {
    /// Each `λ` is used with both signs.
    lambdas: Vec<f64>,
    error_rate: f64,
}

impl SequentialTest {
    /// The mixture covers `λ` from 2 to the first of `powers` up to 2 to the last. The `λ` that
    /// finds a difference soonest is the observations' mean divided by their mean square.
    pub fn new(powers: RangeInclusive<i32>, error_rate: f64) -> Self {
        let steps = 2 * powers.start()..=2 * powers.end();
        Self { lambdas: steps.map(|step| SQRT_2.powi(step)).collect(), error_rate }
    }

    /// The estimate, if its whole interval lies above `bound`.
    pub fn estimate_above(&self, sample: Sample, bound: f64) -> Option<Estimate> {
        // One value is much quicker to test than the interval is to find.
        if sample.mean <= bound || !self.rejects(sample, sample.mean - bound) {
            return None;
        }
        Some(self.estimate(sample)).filter(|estimate| estimate.low > bound)
    }

    pub fn estimate(&self, sample: Sample) -> Estimate {
        let (mean, radius) = (sample.mean, self.radius(sample));
        Estimate { mean, low: (mean - radius).max(-1.0), high: (mean + radius).min(1.0) }
    }

    /// With few observations a near value can be rejected while a far one is not, so the search
    /// comes from the outside.
    fn radius(&self, sample: Sample) -> f64 {
        let mut outer = 1.0 + sample.mean.abs();
        if !self.rejects(sample, outer) {
            return f64::INFINITY;
        }
        while outer > SMALLEST_RADIUS && self.rejects(sample, outer * SCAN_FACTOR) {
            outer *= SCAN_FACTOR;
        }
        let mut inner = outer * SCAN_FACTOR;
        for _ in 0..BISECTIONS {
            let middle = inner.midpoint(outer);
            if self.rejects(sample, middle) {
                outer = middle;
            } else {
                inner = middle;
            }
        }
        outer
    }

    /// Whether a centre at this `distance` from the sample's mean is ruled out. The terms for the
    /// other sign of `λ` are below 1, and leaving them out errs on the safe side.
    fn rejects(&self, sample: Sample, distance: f64) -> bool {
        let sum = sample.count * distance;
        let squares = sample.squared_deviations + sum * distance;
        // No term exceeds exp(S²/2V), which spares most rounds the sum.
        if sum * sum <= 2.0 * squares * (2.0 / self.error_rate).ln() {
            return false;
        }
        let term = |lambda: &f64| (lambda * sum - lambda * lambda * squares / 2.0).exp();
        let total: f64 = self.lambdas.iter().map(term).sum();
        total / (2 * self.lambdas.len()) as f64 >= 1.0 / self.error_rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_too_little_evidence_the_interval_is_exactly_the_whole_range() {
        for wins in 0..=7 {
            let mut sample = Sample::default();
            for round in 0..7 {
                sample.add(if round < wins { 1.0 } else { 0.0 });
            }
            let estimate = SequentialTest::new(-5..=0, 0.05).estimate(sample);
            assert_eq!((estimate.low, estimate.high), (-1.0, 1.0), "{wins} wins");
        }
    }

    #[test]
    fn with_one_lambda_the_interval_is_the_root_of_a_quadratic() {
        let mut sample = Sample::default();
        for value in [0.1, 0.3].repeat(50) {
            sample.add(value);
        }
        // With λ = 1/2, the edge t solves 100t/2 - (1 + 100t²)/8 = ln(2/0.05).
        let radius = 2.0 - (4.0 - (0.125 + 40_f64.ln()) / 12.5).sqrt();
        let estimate = SequentialTest::new(-1..=-1, 0.05).estimate(sample);
        assert!((estimate.low - (0.2 - radius)).abs() < 1e-9, "{estimate:?}");
        assert!((estimate.high - (0.2 + radius)).abs() < 1e-9, "{estimate:?}");
    }
}
