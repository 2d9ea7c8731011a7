//! Takes finished steps in any order, and reports them in the order in which they were planned.

use std::collections::BTreeMap;

use base::error::Result;
use model::{CaseId, CaseResult, Event, InvalidInput, ProblemResult, Reporter, Verdict};

use super::grading;
use super::policy::Policy;
use super::prepare::PreparedProblem;
use super::shortcuts::Stopped;
use crate::evaluate::{CaseOnDisk, Worker};

pub enum StepResult {
    /// `invalid_reason` is the reason why the input is invalid, if it is.
    Validated {
        case: CaseOnDisk,
        invalid_reason: Result<Option<String>>,
    },
    Judged {
        id: CaseId,
        result: CaseResult,
    },
}

pub struct Collector<'a> {
    problems: &'a [PreparedProblem],
    results: Vec<ProblemResult>,
    problem_of_step: Vec<usize>,
    policy: Policy,
    reporter: &'a mut dyn Reporter,
    /// These steps finished before an earlier one did, and wait for it.
    waiting: BTreeMap<usize, StepResult>,
    steps_reported: usize,
    problems_reported: usize,
    /// The case at which `--fail-fast` last stopped a solution.
    stopped_at: Option<CaseId>,
    /// The cases that their groups have stopped, for the solution that is being reported.
    stopped_by_groups: Stopped,
}

impl<'a> Collector<'a> {
    pub fn new(
        problems: &'a [PreparedProblem],
        problem_of_step: Vec<usize>,
        policy: Policy,
        reporter: &'a mut dyn Reporter,
    ) -> Result<Self> {
        let mut collector = Self {
            problems,
            results: problems.iter().map(|problem| problem.result.clone()).collect(),
            problem_of_step,
            policy,
            reporter,
            waiting: BTreeMap::new(),
            steps_reported: 0,
            problems_reported: 0,
            stopped_at: None,
            stopped_by_groups: Stopped::default(),
        };
        collector.report_finished_problems(None)?;
        Ok(collector)
    }

    /// The `worker` is free, and runs any grader.
    pub fn accept(
        &mut self,
        worker: &mut Worker<'_>,
        step: usize,
        result: StepResult,
    ) -> Result<()> {
        self.reporter.emit(Event::StepFinished)?;
        self.waiting.insert(step, result);
        while let Some(result) = self.waiting.remove(&self.steps_reported) {
            match result {
                StepResult::Validated { case, invalid_reason } => {
                    self.record_validation(case, invalid_reason)
                }
                StepResult::Judged { id, result } => self.record_case(id, result)?,
            }
            self.steps_reported += 1;
            self.report_finished_problems(Some(worker))?;
        }
        Ok(())
    }

    pub fn into_results(self) -> Vec<ProblemResult> {
        self.results
    }

    fn record_validation(&mut self, case: CaseOnDisk, invalid_reason: Result<Option<String>>) {
        let problem = &mut self.results[self.problem_of_step[self.steps_reported]];
        match invalid_reason {
            Ok(invalid_reason) => {
                *problem.validated.get_or_insert(0) += 1;
                if let Some(reason) = invalid_reason {
                    problem.invalid_inputs.push(InvalidInput {
                        name: case.name,
                        path: case.input,
                        reason,
                    });
                }
            }
            Err(error) => _ = problem.error.get_or_insert(error),
        }
    }

    fn record_case(&mut self, id: CaseId, mut result: CaseResult) -> Result<()> {
        // Cases after the failure may have finished already. They are reported as skipped, so that
        // the report does not depend on timing.
        if let Some(stop) = self.stopped_at
            && (stop.problem, stop.solution) == (id.problem, id.solution)
        {
            let reason =
                format!("--fail-fast stopped at case {}", stop.result_in(&self.results).name);
            result = CaseResult::new(&result.name, Verdict::Skipped, reason);
        }
        let mut result = self.apply_group_stops(id, result);
        let problem = &mut self.results[id.problem];
        let solution = &mut problem.solutions[id.solution];
        if self.policy.fail_fast && solution.expectation.is_broken_by(result.verdict) {
            self.stopped_at = Some(id);
        }
        self.reporter.emit(Event::CaseFinished {
            id,
            problem: &problem.name,
            solution: &solution.path,
            result: &result,
        })?;
        let is_first_with_note =
            result.has_note() && !solution.cases.iter().any(CaseResult::has_note);
        // Nothing shows this later, and thousands of cases would each hold theirs in memory.
        if result.verdict == Verdict::Accepted && result.evidence.is_none() && !is_first_with_note {
            result.stderr = String::new();
        }
        solution.cases.push(result);
        Ok(())
    }

    /// A case that its group has stopped is skipped, even if it had finished already.
    fn apply_group_stops(&mut self, id: CaseId, result: CaseResult) -> CaseResult {
        let Some(ready) = &self.problems[id.problem].ready else { return result };
        if id.case == 0 {
            self.stopped_by_groups = Stopped::default();
        }
        if let Some(case) = ready.shortcuts.stopped_by(id.case, &self.stopped_by_groups) {
            let reason = format!("its group stopped at case {}", ready.cases[case].name);
            return CaseResult::new(&result.name, Verdict::Skipped, reason);
        }
        if result.verdict.is_failure() {
            ready.shortcuts.note_failure(id.case, &mut self.stopped_by_groups);
        }
        result
    }

    /// There is no worker before the first step, when no problem has anything to grade.
    fn report_finished_problems(&mut self, mut worker: Option<&mut Worker<'_>>) -> Result<()> {
        let unfinished = self.problem_of_step.get(self.steps_reported).copied();
        for index in self.problems_reported..unfinished.unwrap_or(self.results.len()) {
            let result = &mut self.results[index];
            if let (Some(ready), Some(worker)) = (&self.problems[index].ready, &mut worker) {
                grading::grade(worker, ready, result);
            }
            self.reporter.emit(Event::ProblemFinished { index, result })?;
            self.problems_reported += 1;
        }
        Ok(())
    }
}
