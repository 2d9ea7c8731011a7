//! Builds each problem's programs and puts its cases on disk, before any case runs.

use std::path::PathBuf;
use std::sync::Arc;

use base::error::Result;
use model::{
    Group, Limits, Problem, ProblemResult, Reporter, Role, Skipped, Solution, SolutionResult,
    Source,
};

use super::shortcuts::Shortcuts;
use crate::cases;
use crate::context::Engine;
use crate::evaluate::{BuiltHelpers, CaseOnDisk, JudgingSetup, Runnable};
use crate::programs::{self, BuiltSolution, ProgramList, Programs};
use crate::toolchain::Compilation;

/// Exactly what is to be run for one problem, with nothing left open.
pub struct Plan {
    pub problem: Arc<Problem>,
    pub cases: Group,
    /// A partial run leaves alone the kept outputs of whatever it does not judge.
    pub is_partial: bool,
    pub first_case: Option<String>,
    pub hidden_paths: Vec<PathBuf>,
    pub limits: Limits,
    pub solutions: Vec<Solution>,
    pub validators: Vec<Source>,
    /// These solutions are reported, and not run.
    pub skipped_solutions: Vec<Skipped>,
}

pub struct PlannedProblem {
    /// The result is filled in as far as is known so far.
    pub result: ProblemResult,
    /// There is none if the problem cannot be judged at all.
    pub plan: Option<Plan>,
}

pub struct PreparedProblem {
    /// The result has every solution, and no case yet.
    pub result: ProblemResult,
    /// This is `None` if the problem cannot be judged at all.
    pub ready: Option<BuiltProblem>,
}

pub struct BuiltProblem {
    pub plan: Plan,
    /// The cases are in the order in which they run.
    pub cases: Vec<CaseOnDisk>,
    pub shortcuts: Shortcuts,
    pub helpers: BuiltHelpers,
    /// These are in the order of the result's solutions. One that did not compile is `None`.
    solutions: Vec<Option<Runnable>>,
}

impl BuiltProblem {
    /// The setup of the result's solution at `index`, if that solution can be run.
    pub fn setup(&self, index: usize) -> Option<JudgingSetup<'_>> {
        let solution = self.solutions.get(index)?.as_ref()?;
        Some(JudgingSetup::new(&self.plan.problem, solution, &self.helpers))
    }
}

pub fn prepare(
    engine: &Engine<'_>,
    problems: Vec<PlannedProblem>,
    reporter: &mut dyn Reporter,
) -> Result<Vec<PreparedProblem>> {
    let lists: Vec<_> =
        problems.iter().map(|it| it.plan.as_ref().map(program_list).unwrap_or_default()).collect();
    let built = programs::build_all(engine, &lists, reporter)?;
    let mut prepared = Vec::new();
    for (PlannedProblem { mut result, plan }, programs) in problems.into_iter().zip(built) {
        let mut ready = None;
        if let Some(plan) = plan {
            match programs
                .and_then(|programs| make_ready(engine, plan, programs, &mut result, reporter))
            {
                Ok(problem) => ready = Some(problem),
                Err(error) => result.error = Some(error),
            }
        }
        prepared.push(PreparedProblem { result, ready });
    }
    Ok(prepared)
}

fn program_list(plan: &Plan) -> ProgramList<'_> {
    let mut helpers = plan.problem.judging_helpers();
    helpers.extend(plan.validators.iter().map(|source| (Role::Validator, source.clone())));
    ProgramList {
        solutions: plan.solutions.clone(),
        helpers,
        limits: plan.limits,
        hidden_paths: &plan.hidden_paths,
    }
}

/// Adds each solution to `result`, with the errors of any that did not compile.
fn make_ready(
    engine: &Engine<'_>,
    plan: Plan,
    programs: Programs,
    result: &mut ProblemResult,
    reporter: &mut dyn Reporter,
) -> Result<BuiltProblem> {
    let mut cases = cases::put_on_disk(engine, &plan.problem, &plan.cases.cases(), reporter)?;
    if let Some(first) = &plan.first_case
        && let Some(index) = cases.iter().position(|case| case.name == *first)
    {
        cases[..=index].rotate_right(1);
    }

    let mut solutions = Vec::new();
    for BuiltSolution { solution, build } in programs.solutions {
        let (runnable, compile_error) = match build {
            Ok(Compilation::Succeeded(runnable)) => (Some(runnable), None),
            Ok(Compilation::Failed(errors)) => (None, Some(errors)),
            Err(error) => {
                result.error.get_or_insert(error);
                continue;
            }
        };
        let unjudged = SolutionResult::new(solution.source.path, solution.expectation);
        result.solutions.push(SolutionResult { compile_error, ..unjudged });
        solutions.push(runnable);
    }
    result.solutions.extend(plan.skipped_solutions.iter().filter_map(|skipped| {
        let unjudged = SolutionResult::new(skipped.path.clone(), skipped.expectation?);
        Some(SolutionResult { skip_reason: Some(skipped.reason.clone()), ..unjudged })
    }));
    let shortcuts = Shortcuts::new(&plan.cases, &cases);
    Ok(BuiltProblem { plan, cases, shortcuts, helpers: programs.helpers, solutions })
}
