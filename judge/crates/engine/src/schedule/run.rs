//! A whole run, from requests to results.

use base::error::Result;
use model::{
    Event, Group, LoadFailure, Loaded, Notice, ProblemResult, Reporter, Request, SolutionScope,
    Stage,
};

use super::artifacts::ReportArtifacts;
use super::prepare::{self, Plan, PlannedProblem};
use super::selection::Selection;
use super::{scheduler, timing};
use crate::context::Engine;

/// Builds and judges `requests`. A problem that is broken has that in its result, and stops no
/// other.
pub fn run(
    engine: &Engine<'_>,
    requests: Vec<Loaded>,
    reporter: &mut dyn Reporter,
) -> Result<Vec<ProblemResult>> {
    let pool = engine.pool(reporter)?;
    let planned: Vec<PlannedProblem> =
        requests.into_iter().map(|it| plan(engine, it, reporter)).collect();
    for PlannedProblem { result, .. } in &planned {
        for warning in &result.warnings {
            reporter.emit(Event::ProblemWarning { problem: &result.name, warning })?;
        }
    }
    let problems = prepare::prepare(engine, planned, reporter)?;

    let artifacts =
        if engine.options.report_artifacts { Some(ReportArtifacts::new(engine)) } else { None };
    let judged = scheduler::judge_all(
        engine,
        &pool,
        &problems,
        Stage::Judging,
        artifacts.as_ref(),
        reporter,
    );
    let completed = judged.and_then(|mut results| {
        if let Some(artifacts) = artifacts {
            artifacts.complete(&pool, &problems, &mut results, reporter)?;
        }
        Ok(results)
    });
    engine.cache.trim();
    let results = completed?;
    reporter.emit(Event::RunFinished(&results))?;
    Ok(results)
}

fn plan(engine: &Engine<'_>, loaded: Loaded, reporter: &mut dyn Reporter) -> PlannedProblem {
    let request = match loaded {
        Ok(request) => request,
        Err(LoadFailure { name, error }) => {
            let result = ProblemResult { name, error: Some(error), ..ProblemResult::default() };
            return PlannedProblem { result, plan: None };
        }
    };
    let mut result = ProblemResult {
        name: request.problem.name.clone(),
        target: request.problem.target.clone(),
        workspace: request.problem.workspace.clone(),
        limits: engine.solution_limits(request.limits),
        warnings: request.warnings.clone(),
        ..ProblemResult::default()
    };
    match plan_request(engine, request, &mut result, reporter) {
        Ok(plan) => PlannedProblem { result, plan: Some(plan) },
        Err(error) => {
            result.error.get_or_insert(error);
            PlannedProblem { result, plan: None }
        }
    }
}

/// Settles what `request` leaves open, and notes in `result` what will go unchecked.
fn plan_request(
    engine: &Engine<'_>,
    request: Request,
    result: &mut ProblemResult,
    reporter: &mut dyn Reporter,
) -> Result<Plan> {
    let Selection { mut solutions, validators, skipped, warnings, error } =
        Selection::of(&request)?;
    if request.solutions == SolutionScope::One && matches!(request.solution, Ok(None)) {
        reporter.notice(Notice::JudgingAlternative(solutions[0].source.path.clone()))?;
    }
    let (skipped_solutions, skipped_parts) =
        skipped.into_iter().partition(|it| it.expectation.is_some());
    result.skipped = skipped_parts;
    result.warnings.extend(warnings);
    result.error = error;

    let cases = request.cases.clone()?;
    let has_scores = cases.grading.has_score() || cases.subgroups().next().is_some();
    result.goal = request.problem.goal.filter(|_| has_scores);
    // A demand is about the problem's own cases, all of them.
    if !request.problem.cases.as_ref().is_ok_and(|own| names_of(own).eq(names_of(&cases))) {
        solutions.iter_mut().for_each(|solution| solution.demands.clear());
    }
    let limits = timing::limits_of(engine, &request, reporter)?;
    result.limits = engine.solution_limits(limits);
    let Request { problem, is_partial, first_case, hidden_paths, .. } = request;
    Ok(Plan {
        problem,
        cases,
        is_partial,
        first_case,
        hidden_paths,
        limits,
        solutions,
        validators,
        skipped_solutions,
    })
}

fn names_of(root: &Group) -> impl Iterator<Item = &String> {
    root.cases().into_iter().map(|case| &case.name)
}
