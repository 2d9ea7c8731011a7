//! Decides which of a problem's programs a request includes, and which it leaves out.

use base::error::{Error, Result};
use model::{Expectation, Problem, Request, Skipped, Solution, SolutionScope, Source};

use crate::toolchain::missing_tool;

#[derive(Debug, Default)]
pub struct Selection {
    pub solutions: Vec<Solution>,
    pub validators: Vec<Source>,
    /// The parts that the request includes, and that cannot be run.
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
    /// A fault that leaves the rest of the problem still worth checking.
    pub error: Option<Error>,
}

impl Selection {
    pub fn of(request: &Request) -> Result<Self> {
        let problem = &*request.problem;
        let mut selection = Self::default();
        match request.solutions {
            SolutionScope::One => selection.solutions.push(one_solution(request)?),
            SolutionScope::All => selection.take_all_solutions(request)?,
        }
        if request.validates_inputs {
            for validator in &problem.helpers.validators {
                if !selection.skip_if_uninstalled(problem, validator, None) {
                    selection.validators.push(validator.clone());
                }
            }
        }
        Ok(selection)
    }

    fn take_all_solutions(&mut self, request: &Request) -> Result<()> {
        let problem = &*request.problem;
        self.skipped.clone_from(&problem.skipped);
        self.error = request.solution.clone().err();
        let alternatives = problem.alternatives.as_ref();
        for solution in
            alternatives.map_err(|error| self.error.as_ref().unwrap_or(error).clone())?
        {
            if !self.skip_if_uninstalled(problem, &solution.source, Some(solution.expectation)) {
                self.solutions.push(solution.clone());
            }
        }
        // An alternative that was named as the target is still held to its own verdict.
        if let Ok(Some(own)) = &request.solution
            && self.solutions.iter().all(|other| other.source.path != own.path)
        {
            self.solutions.insert(0, Solution::accepted(own.clone()));
        }

        if self.solutions.is_empty() {
            self.error
                .get_or_insert(Error::at(&problem.path, "it has no solution that can be run"));
        } else if self.solutions.iter().all(|it| it.expectation != Expectation::ACCEPTED) {
            let name = &problem.name;
            self.warnings.push(format!("no accepted solution of {name} confirms its answers"));
        }
        Ok(())
    }

    /// Notes `source` as skipped if its language is missing, and is secondary or the problem allows
    /// that.
    fn skip_if_uninstalled(
        &mut self,
        problem: &Problem,
        source: &Source,
        expectation: Option<Expectation>,
    ) -> bool {
        if !problem.skips_missing_languages && !source.language.secondary {
            return false;
        }
        let Some(tool) = missing_tool(&source.language) else { return false };
        let reason = format!("`{tool}` is not installed");
        self.skipped.push(Skipped { path: source.path.clone(), reason, expectation });
        true
    }
}

fn one_solution(request: &Request) -> Result<Solution> {
    if let Some(own) = request.solution.clone()? {
        return Ok(Solution::accepted(own));
    }
    let problem = &request.problem;
    let mut alternatives = problem.alternatives.clone()?.into_iter();
    alternatives.find(|solution| solution.expectation == Expectation::ACCEPTED).ok_or_else(|| {
        Error::at(&problem.path, "it has no accepted submission that can be run")
            .help("name a solution with --solution")
    })
}
