//! A problem's solutions and cases as rows: failures first, and measured against the limits.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use model::{
    Bytes, CaseId, CaseResult, Limits, ProblemResult, Seconds, SolutionResult, Status, Usage,
    Verdict,
};

use super::score_chart::ScoreChart;
use crate::{expectation, score, text};

/// The most cells in a solution's strip of verdicts.
const MAX_CELLS: usize = 48;

pub struct Problem<'a> {
    pub index: usize,
    pub result: &'a ProblemResult,
    pub solutions: Vec<Solution<'a>>,
}

pub struct Solution<'a> {
    pub result: &'a SolutionResult,
    pub label: String,
    pub cases: Vec<(CaseId, &'a CaseResult)>,
}

pub struct StripCell {
    pub verdict: Verdict,
    pub title: String,
    /// How many cases the cell stands for, if it is a verdict's share.
    pub cases: Option<usize>,
}

/// An amount, drawn against its limit.
pub struct Gauge {
    pub text: String,
    pub percent: u32,
    pub is_over_limit: bool,
}

impl<'a> Problem<'a> {
    pub fn new((index, result): (usize, &'a ProblemResult)) -> Self {
        let solutions = result.solutions.iter().enumerate();
        let mut solutions: Vec<_> =
            solutions.map(|(own, it)| Solution::new(index, own, it)).collect();
        solutions.sort_by_cached_key(|solution| Reverse(solution.result.status()));
        Self { index, result, solutions }
    }

    pub fn gauges(&self, usage: &Usage) -> [Gauge; 2] {
        let Usage { cpu, memory, .. } = *usage;
        let Limits { time: time_limit, memory: memory_limit, .. } = self.result.limits;
        let gauge = |text, share: f64| Gauge {
            text,
            percent: (100.0 * share.min(1.0)).round() as u32,
            is_over_limit: share > 1.0,
        };
        [
            gauge(Seconds(cpu).to_string(), cpu.div_duration_f64(time_limit)),
            gauge(memory.to_string(), memory.0 as f64 / memory_limit.0 as f64),
        ]
    }

    pub fn score_chart(&self, solution: &Solution<'_>) -> Option<ScoreChart> {
        let goal = self.result.goal?;
        let is_by_case = !solution.cases.is_empty() && self.group_rows(solution).is_empty();
        is_by_case.then(|| ScoreChart::new(solution.result, goal))
    }

    pub fn group_rows(&self, solution: &Solution<'a>) -> Vec<score::GroupRow<'a>> {
        score::group_rows(self.result, solution.result)
    }

    pub fn limits(&self) -> (Seconds, Bytes) {
        (Seconds(self.result.limits.time), self.result.limits.memory)
    }
}

impl<'a> Solution<'a> {
    fn new(problem: usize, solution: usize, result: &'a SolutionResult) -> Self {
        let cases = result.cases.iter().enumerate();
        let mut cases: Vec<_> =
            cases.map(|(case, it)| (CaseId { problem, solution, case }, it)).collect();
        cases.sort_by_key(|(_, case)| rank(result, case.verdict));
        Self { result, label: text::label(result), cases }
    }

    pub fn is_as_expected(&self) -> bool {
        self.result.status() == Status::AsExpected
    }

    pub fn required_verdicts(&self) -> String {
        expectation::wanted(self.result).join(", and ")
    }

    /// A cell for each case, in their own order. If there are too many, there is a cell for each
    /// verdict, as wide as its share.
    pub fn strip(&self) -> Vec<StripCell> {
        let cases = &self.result.cases;
        if cases.len() <= MAX_CELLS {
            let cell = |CaseResult { verdict, name, .. }: &CaseResult| StripCell {
                verdict: *verdict,
                title: format!("{verdict} {name}"),
                cases: None,
            };
            return cases.iter().map(cell).collect();
        }
        let cell = |(verdict, count)| StripCell {
            verdict,
            title: format!("{count} {verdict}"),
            cases: Some(count),
        };
        tally(cases.iter()).into_iter().map(cell).collect()
    }

    pub fn tally(&self) -> String {
        let counts = tally(self.result.cases.iter()).into_iter();
        counts
            .map(|(verdict, count)| format!("{count}\u{a0}{verdict}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// Cases of a lower rank are nearer the top of a list.
fn rank(solution: &SolutionResult, verdict: Verdict) -> u8 {
    match verdict {
        _ if solution.expectation.is_broken_by(verdict) => 0,
        Verdict::Unchecked => 2,
        Verdict::Accepted => 3,
        Verdict::Skipped => 4,
        _ => 1,
    }
}

pub fn tally<'a>(cases: impl Iterator<Item = &'a CaseResult>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    cases.for_each(|case| *counts.entry(case.verdict).or_default() += 1);
    counts
}
