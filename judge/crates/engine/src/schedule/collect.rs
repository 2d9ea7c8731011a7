//! Takes finished steps in any order, and reports them in the order in which they were planned.

use std::collections::BTreeMap;

use base::error::Result;
use model::{Case, CaseResult, Event, InvalidInput, ProblemResult, Reporter, Verdict};

use super::tell;

pub enum Done {
    Validated { case: Case, refusal: Result<Option<String>> },
    Judged { solution: usize, result: CaseResult },
}

pub struct Collector<'a> {
    results: Vec<ProblemResult>,
    /// The problem of each step.
    owners: Vec<usize>,
    fail_fast: bool,
    reporter: &'a mut dyn Reporter,
    early: BTreeMap<usize, Done>,
    steps_reported: usize,
    problems_reported: usize,
    /// The problem and solution that `--fail-fast` last stopped, and the reason.
    stopped: Option<((usize, usize), String)>,
}

impl<'a> Collector<'a> {
    pub fn new(
        results: Vec<ProblemResult>,
        owners: Vec<usize>,
        fail_fast: bool,
        reporter: &'a mut dyn Reporter,
    ) -> Result<Self> {
        let (early, steps_reported, problems_reported, stopped) = Default::default();
        let mut collector = Self {
            results,
            owners,
            fail_fast,
            reporter,
            early,
            steps_reported,
            problems_reported,
            stopped,
        };
        collector.report_finished_problems()?;
        Ok(collector)
    }

    pub fn accept(&mut self, step: usize, done: Done) -> Result<()> {
        tell(self.reporter, Event::Step)?;
        self.early.insert(step, done);
        while let Some(done) = self.early.remove(&self.steps_reported) {
            self.record(self.owners[self.steps_reported], done)?;
            self.steps_reported += 1;
            self.report_finished_problems()?;
        }
        Ok(())
    }

    pub fn into_results(self) -> Vec<ProblemResult> {
        self.results
    }

    fn record(&mut self, owner: usize, done: Done) -> Result<()> {
        let problem = &mut self.results[owner];
        match done {
            Done::Validated { case, refusal: Ok(refusal) } => {
                *problem.validated.get_or_insert(0) += 1;
                let invalid = |reason| InvalidInput { name: case.name, path: case.input, reason };
                problem.invalid_inputs.extend(refusal.map(invalid));
            }
            Done::Validated { refusal: Err(error), .. } => _ = problem.error.get_or_insert(error),
            Done::Judged { solution: index, mut result } => {
                let solution = &mut problem.solutions[index];
                // A later case may have finished first, but the report must not depend on that.
                if let Some((_, reason)) =
                    self.stopped.as_ref().filter(|stop| stop.0 == (owner, index))
                {
                    result = CaseResult::new(&result.name, Verdict::Skipped, reason);
                } else if self.fail_fast && solution.expectation.is_broken_by(result.verdict) {
                    let reason = format!("--fail-fast stopped at case {}", result.name);
                    self.stopped = Some(((owner, index), reason));
                }
                let event = Event::Case {
                    problem: &problem.name,
                    solution: &solution.path,
                    result: &result,
                };
                tell(self.reporter, event)?;
                if result.verdict == Verdict::Accepted && result.evidence.is_none() {
                    result.stderr = String::new();
                }
                solution.cases.push(result);
            }
        }
        Ok(())
    }

    fn report_finished_problems(&mut self) -> Result<()> {
        let next_owner =
            self.owners.get(self.steps_reported).copied().unwrap_or(self.results.len());
        while self.problems_reported < next_owner {
            tell(self.reporter, Event::Problem(&self.results[self.problems_reported]))?;
            self.problems_reported += 1;
        }
        Ok(())
    }
}
