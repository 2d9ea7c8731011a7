//! Decides which of a problem's programs and cases a run takes in, and which it leaves out.

use std::fs;

use base::error::{Context, Error, Result};
use model::{Case, Expectation, Problem, ProblemResult, Skipped, Solution, SolutionResult, Source};

use super::Engine;
use crate::toolchain;

/// What is to be done for a problem that loaded.
pub struct Wanted {
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub solutions: Vec<Solution>,
    /// Solutions that are reported, and not run.
    pub skipped: Vec<SolutionResult>,
}

impl Wanted {
    /// Notes in `result` the parts of the problem that go unchecked.
    pub fn new(
        engine: &Engine<'_>,
        mut problem: Problem,
        result: &mut ProblemResult,
    ) -> Result<Self> {
        let mut skipped = Vec::new();
        let solutions = if engine.options.verify {
            let solutions = all_solutions(&mut problem, result)?;
            for part in std::mem::take(&mut problem.skipped) {
                match part.expectation {
                    Some(expectation) => skipped.push(SolutionResult {
                        skip_reason: Some(part.reason),
                        ..SolutionResult::new(part.path, expectation)
                    }),
                    None => result.skipped.push(part),
                }
            }
            if solutions.is_empty() {
                let error = Error::at(&problem.path, "it has no solution that can be run");
                result.error.get_or_insert(error);
            } else if solutions.iter().all(|it| it.expectation != Expectation::ACCEPTED) {
                let name = &problem.name;
                result
                    .warnings
                    .push(format!("no accepted solution of {name} confirms its answers"));
            }
            solutions
        } else {
            problem.validators.clear();
            vec![Solution { source: problem.solution.clone()?, expectation: Expectation::ACCEPTED }]
        };
        let mut cases = std::mem::replace(&mut problem.cases, Ok(Vec::new()))?;
        unpack(engine, &problem, &mut cases)?;
        Ok(Self { problem, cases, solutions, skipped })
    }
}

/// The problem's solution and its alternatives. Without the first, the rest is still worth checking.
fn all_solutions(problem: &mut Problem, result: &mut ProblemResult) -> Result<Vec<Solution>> {
    let own = (!problem.solution_is_borrowed).then(|| problem.solution.clone());
    let own = match own.transpose() {
        // Its time limit has not been settled.
        Err(error) if problem.inference.is_some() => return Err(error),
        own => own.map_err(|error| result.error = Some(error)).ok().flatten(),
    };
    let mut solutions = problem.alternatives.clone()?;
    if problem.skips_missing_languages {
        let mut can_run = |source: &Source, expectation| {
            let Some(tool) = toolchain::missing_tool(&source.language) else { return true };
            let reason = format!("`{tool}` is not installed");
            problem.skipped.push(Skipped { path: source.path.clone(), reason, expectation });
            false
        };
        solutions.retain(|solution| can_run(&solution.source, Some(solution.expectation)));
        problem.validators.retain(|validator| can_run(validator, None));
    }
    // An alternative that was named as the target is still held to its own verdict.
    let own = own.filter(|own| solutions.iter().all(|other| other.source.path != own.path));
    solutions
        .splice(..0, own.map(|source| Solution { source, expectation: Expectation::ACCEPTED }));
    Ok(solutions)
}

/// Gives each text that the problem holds in memory a file, which programs can be given.
fn unpack(engine: &Engine<'_>, problem: &Problem, cases: &mut [Case]) -> Result<()> {
    for path in cases.iter_mut().flat_map(|case| case.answer.iter_mut().chain([&mut case.input])) {
        if let Some(text) = problem.embedded.get(path) {
            *path = engine.cache.scratch()?.new_path();
            fs::write(&path, text).doing_to("write", path)?;
        }
    }
    Ok(())
}
