//! Lays out the plot of one difference: a dot for each round, and the estimate as it narrowed.

use model::{Difference, Estimate, Measure, VersusResult};

use super::words;
use crate::score::number;

/// The plot's area, within the `viewBox` of `versus.html`.
const LEFT: f64 = 72.0;
const RIGHT: f64 = 988.0;
const TOP: f64 = 12.0;
const BOTTOM: f64 = 292.0;

/// Beyond this many rounds, each stretch of them shows only its two extremes.
const MAX_DOTS: usize = 2000;
const TICKS: f64 = 6.0;

pub struct Chart {
    pub title: String,
    pub is_shown: bool,
    pub dots: Vec<Dot>,
    /// The points of the interval's polygon.
    pub band: String,
    /// The points of the mean's line.
    pub mean: String,
    pub zero: f64,
    pub x_ticks: Vec<(f64, String)>,
    pub y_ticks: Vec<(f64, String)>,
}

pub struct Dot {
    pub x: f64,
    pub y: f64,
    pub class: &'static str,
    pub is_failure: bool,
    pub title: String,
}

impl Chart {
    pub fn new(result: &VersusResult, difference: &Difference) -> Self {
        let measure = result.setup.measure;
        let has_failure = |index: usize| {
            let pair = [difference.solution, difference.over];
            pair.iter().any(|&it| result.results[index].failure_of(it).is_some())
        };
        // A failure is drawn at the edge, so that it does not flatten the other rounds.
        let sound = difference.advantages.iter().filter(|&&(index, _)| !has_failure(index));
        let (low, high) = range(measure, sound.map(|&(_, it)| it), difference.estimate);
        let rounds = result.rounds as f64;
        let x = |index: f64| tenths(LEFT + (index + 0.5) / rounds * (RIGHT - LEFT));
        let y =
            |it: f64| tenths(TOP + (high - it.clamp(low, high)) / (high - low) * (BOTTOM - TOP));
        let line = |pick: fn(&Estimate) -> f64| {
            let history = difference.history.iter();
            history.map(move |(index, it)| format!("{},{} ", x(*index as f64), y(pick(it))))
        };
        let dot = |(index, advantage): (usize, f64)| Dot {
            x: x(index as f64),
            y: y(advantage),
            class: match advantage {
                0.0 => "idle",
                ..0.0 => "bad",
                _ => "good",
            },
            is_failure: has_failure(index),
            title: format!(
                "{}: {}",
                words::place(&result.results[index], None),
                words::advantage(measure, advantage)
            ),
        };
        let x_ticks = ticks(1.0, rounds).filter(|round| round.fract() == 0.0);
        let y_ticks = match measure {
            Measure::Game => vec![-1.0, -0.5, 0.0, 0.5, 1.0],
            _ => ticks(low, high).filter(|it| it.abs() <= 1.0).collect(),
        };
        Self {
            title: words::difference(&result.setup, difference),
            is_shown: difference.is_shown,
            dots: thinned(&difference.advantages).into_iter().map(dot).collect(),
            band: line(|it| it.high).chain(line(|it| it.low).rev()).collect(),
            mean: line(|it| it.mean).collect(),
            zero: y(0.0),
            x_ticks: x_ticks.map(|round| (x(round - 1.0), number(round))).collect(),
            y_ticks: y_ticks.into_iter().map(|it| (y(it), words::advantage(measure, it))).collect(),
        }
    }
}

/// The range of the vertical axis, which holds 0, the final mean and all of `advantages`.
fn range(measure: Measure, advantages: impl Iterator<Item = f64>, last: Estimate) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    let (low, high) = advantages.chain([last.mean]).fold((0.0, 0.0), widen);
    let (low, high) =
        if measure == Measure::Game || low == high { (-1.0, 1.0) } else { (low, high) };
    let margin = (high - low) * 0.08;
    (low - margin, high + margin)
}

/// The multiples from `low` to `high` of a step that is 1, 2 or 5 times a power of ten.
fn ticks(low: f64, high: f64) -> impl Iterator<Item = f64> {
    let least = (high - low).max(high * 1e-3) / TICKS;
    let power = 10_f64.powf(least.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&step| step >= least);
    let step = step.unwrap_or(10.0 * power);
    ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |it| it as f64 * step)
}

fn thinned(advantages: &[(usize, f64)]) -> Vec<(usize, f64)> {
    if advantages.len() <= MAX_DOTS {
        return advantages.to_vec();
    }
    let extremes = |stretch: &[(usize, f64)]| {
        let by_value = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        [stretch.iter().copied().min_by(by_value), stretch.iter().copied().max_by(by_value)]
    };
    advantages
        .chunks(advantages.len().div_ceil(MAX_DOTS / 2))
        .flat_map(extremes)
        .flatten()
        .collect()
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
