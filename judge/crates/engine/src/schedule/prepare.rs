//! Before any case runs: builds all that each problem needs.

use base::error::Result;
use model::{Case, Event, Problem, ProblemResult, Reporter, Solution, SolutionResult, Source};

use super::build::announce;
use super::wanted::Wanted;
use super::{Engine, Loaded, tell};
use crate::evaluate::{Runnable, Trial};
use crate::toolchain::{BuildRequest, Built};

/// A problem, with its programs built.
pub struct Job {
    /// Filled in as far as is known before any case has run.
    pub result: ProblemResult,
    /// Absent if the problem cannot be judged at all.
    pub work: Option<Work>,
}

pub struct Work {
    pub problem: Problem,
    pub cases: Vec<Case>,
    pub checker: Option<Runnable>,
    pub interactor: Option<Runnable>,
    pub validators: Vec<Runnable>,
    /// One for each of the result's solutions but the skipped; absent for one that did not build.
    pub solutions: Vec<Option<Runnable>>,
}

impl Work {
    pub fn trial<'a>(&'a self, solution: &'a Runnable) -> Trial<'a> {
        let (checker, interactor) = (self.checker.as_ref(), self.interactor.as_ref());
        Trial { problem: &self.problem, solution, checker, interactor, shows_accepted: false }
    }
}

pub fn prepare(
    engine: &Engine<'_>,
    problems: Vec<Loaded>,
    reporter: &mut dyn Reporter,
) -> Result<Vec<Job>> {
    let wanted: Vec<_> = problems.into_iter().map(|problem| want(engine, problem)).collect();
    for warning in wanted.iter().flat_map(|(result, _)| &result.warnings) {
        tell(reporter, Event::Notice(warning))?;
    }
    let orders: Vec<BuildRequest> =
        wanted.iter().flat_map(|(_, wanted)| wanted).flat_map(|w| w.orders(engine)).collect();
    let built = engine.build_all(&orders, reporter)?;
    announce(&orders, &built, reporter)?;
    let mut built = built.into_iter();
    let jobs = wanted.into_iter().map(|(mut result, wanted)| {
        let work = wanted.and_then(|wanted| {
            let built: Vec<_> = built.by_ref().take(wanted.orders(engine).len()).collect();
            let work = wanted.assemble(engine, built, &mut result);
            work.map_err(|error| result.error = Some(error)).ok()
        });
        Job { result, work }
    });
    Ok(jobs.collect())
}

fn want(engine: &Engine<'_>, loaded: Loaded) -> (ProblemResult, Option<Wanted>) {
    let problem = match loaded {
        Ok(problem) => problem,
        Err((name, error)) => {
            return (ProblemResult { name, error: Some(error), ..ProblemResult::default() }, None);
        }
    };
    let mut result = ProblemResult {
        name: problem.name.clone(),
        target: problem.target.clone(),
        workspace: problem.workspace.clone(),
        limits: engine.limits_of(&problem),
        warnings: problem.warnings.clone(),
        ..ProblemResult::default()
    };
    let wanted = Wanted::new(engine, problem, &mut result);
    let wanted = wanted.map_err(|error| _ = result.error.get_or_insert(error)).ok();
    (result, wanted)
}

impl Wanted {
    /// The checker, the interactor, the validators and the solutions, in that order.
    fn orders(&self, engine: &Engine<'_>) -> Vec<BuildRequest> {
        let problem = &self.problem;
        let helpers = problem
            .checker
            .iter()
            .map(|checker| &checker.source)
            .chain(&problem.interactor)
            .chain(&problem.validators);
        let helpers = helpers.map(|source| engine.helper_order(problem, source));
        let solutions =
            self.solutions.iter().map(|solution| engine.solution_order(problem, &solution.source));
        helpers.chain(solutions).collect()
    }

    fn assemble(
        self,
        engine: &Engine<'_>,
        built: Vec<Result<Built>>,
        result: &mut ProblemResult,
    ) -> Result<Work> {
        let Self { problem, cases, solutions, skipped } = self;
        let mut built = built.into_iter();
        let mut helper = |source: Option<&Source>| {
            let built = source.and_then(|source| Some((source, built.next()?)));
            built.map(|(source, built)| engine.helper(&problem, source, built?)).transpose()
        };
        let checker = helper(problem.checker.as_ref().map(|checker| &checker.source))?;
        let interactor = helper(problem.interactor.as_ref())?;
        let validators = problem.validators.iter().filter_map(|it| helper(Some(it)).transpose());
        let validators = validators.collect::<Result<_>>()?;

        let mut runnables = Vec::new();
        for (Solution { source, expectation }, built) in solutions.into_iter().zip(built) {
            match built {
                // A missing compiler stops only the solutions that need it.
                Err(error) => _ = result.error.get_or_insert(error),
                Ok(built) => {
                    let compile_error = built.as_ref().err().cloned();
                    let unjudged = SolutionResult::new(source.path, expectation);
                    result.solutions.push(SolutionResult { compile_error, ..unjudged });
                    runnables.push(built.ok().map(|program| engine.solution(&problem, program)));
                }
            }
        }
        result.solutions.extend(skipped);
        Ok(Work { problem, cases, checker, interactor, validators, solutions: runnables })
    }
}
