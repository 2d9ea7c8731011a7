//! A solution's scores as a bar chart, in the order of its cases.

use model::{CaseResult, Goal, SolutionResult};

use crate::score;

/// With more cases than this, each bar is the mean of several in a row.
const MAX_BARS: usize = 200;

pub struct ScoreChart {
    pub summary: String,
    /// The scores at the top and at the bottom of the chart. Zero is always in it.
    pub top: String,
    pub bottom: String,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    pub title: String,
    /// Where the bar starts and how long it is, in hundredths of the chart's height. There is no
    /// span if a case has no score.
    pub span: Option<(f64, f64)>,
}

impl ScoreChart {
    pub fn new(solution: &SolutionResult, goal: Goal) -> Self {
        let cases = &solution.cases;
        let groups = cases.chunks(cases.len().div_ceil(MAX_BARS).max(1));
        let means = Vec::from_iter(groups.clone().map(mean));
        let top = means.iter().flatten().copied().fold(0.0, f64::max);
        let bottom = means.iter().flatten().copied().fold(0.0, f64::min);
        let percent = |length: f64| 100.0 * length / (top - bottom).max(f64::MIN_POSITIVE);
        let bars = groups.zip(means).map(|(group, mean)| Bar {
            title: title(group, mean),
            span: mean.map(|mean| (percent(mean.min(0.0) - bottom), percent(mean.abs()))),
        });
        Self {
            summary: score::summary(solution, goal),
            top: score::number(top),
            bottom: score::number(bottom),
            bars: bars.collect(),
        }
    }
}

fn mean(cases: &[CaseResult]) -> Option<f64> {
    let total: Option<f64> = cases.iter().map(|case| case.score).sum();
    Some(total? / cases.len() as f64)
}

fn title(cases: &[CaseResult], mean: Option<f64>) -> String {
    let mean = score::number(mean.unwrap_or_default());
    match (cases, cases.iter().find(|case| case.score.is_none())) {
        (_, Some(unscored)) => format!("{}: {}", unscored.name, unscored.verdict),
        ([first, .., last], None) => format!("{} to {}: mean {mean}", first.name, last.name),
        (_, None) => format!("{}: {mean}", cases[0].name),
    }
}
