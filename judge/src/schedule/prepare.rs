//! Before any case runs: builds all that each problem needs.

use std::path::PathBuf;
use std::sync::Mutex;

use super::wanted::Wanted;
use super::{Engine, Loaded, tell};
use crate::error::{Error, Result};
use crate::evaluate::{Runnable, Trial};
use crate::model::{
    Case, Event, Limits, Problem, ProblemResult, Profile, Reporter, Solution, SolutionResult,
    Source,
};
use crate::threads::{self, lock};
use crate::toolchain::{Builder, Built, Order, Program};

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
    let orders: Vec<Order> =
        wanted.iter().flat_map(|(_, wanted)| wanted).flat_map(|w| w.orders(engine)).collect();
    let built = build_all(engine, &orders, reporter)?;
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

/// Tells what each build read, and its errors.
pub fn announce(
    orders: &[Order],
    built: &[Result<Built>],
    reporter: &mut dyn Reporter,
) -> Result<()> {
    for (order, built) in orders.iter().zip(built) {
        let (read, errors) = match built {
            Ok(Ok(program)) => (program.files_used(), ""),
            Ok(Err(errors)) => (None, errors.as_str()),
            Err(_) => continue,
        };
        tell(reporter, Event::Built { source: &order.source.path, read: read.as_deref(), errors })?;
    }
    Ok(())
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
        ..ProblemResult::default()
    };
    let wanted = Wanted::new(engine, problem, &mut result);
    let wanted = wanted.map_err(|error| result.error = Some(error)).ok();
    (result, wanted)
}

impl Wanted {
    /// The checker, the interactor, the validators and the solutions, in that order.
    fn orders(&self, engine: &Engine<'_>) -> Vec<Order> {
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

impl Engine<'_> {
    /// The limits that a solution runs under.
    pub fn limits_of(&self, problem: &Problem) -> Limits {
        match self.options.profile {
            Profile::Judged => problem.limits,
            Profile::Debug => problem.limits.for_debug(),
        }
    }

    pub fn solution_order(&self, problem: &Problem, source: &Source) -> Order {
        Order { profile: self.options.profile, ..self.helper_order(problem, source) }
    }

    pub fn helper_order(&self, problem: &Problem, source: &Source) -> Order {
        Order {
            source: source.clone(),
            profile: Profile::Judged,
            deadline: problem.limits.build_time,
        }
    }

    pub fn solution(&self, problem: &Problem, program: Program) -> Runnable {
        let secrets: Vec<PathBuf> =
            problem.secrets.iter().cloned().chain(self.cache.secrets()).collect();
        Runnable::solution(
            program,
            self.limits_of(problem),
            self.options.sandbox.then_some(&secrets),
        )
    }

    /// A helper that does not compile is the judge's trouble, and no verdict.
    pub fn helper(&self, problem: &Problem, source: &Source, built: Built) -> Result<Runnable> {
        let program = built
            .map_err(|errors| Error::at(&source.path, format!("it does not compile:\n{errors}")))?;
        // An empty script exits with 0, and so would approve of anything.
        if program.text().trim_ascii().is_empty() {
            return Err(
                Error::at(&source.path, "this helper is empty").help("write it, or remove it")
            );
        }
        Ok(Runnable::helper(program, problem.limits, self.options.sandbox))
    }
}

pub fn build_one(engine: &Engine<'_>, order: Order, reporter: &mut dyn Reporter) -> Result<Built> {
    build_all(engine, &[order], reporter)?.pop().expect("one order gives one build")
}

/// Builds on all cores whatever is not in the cache. The results are in the order of `orders`.
pub fn build_all(
    engine: &Engine<'_>,
    orders: &[Order],
    reporter: &mut dyn Reporter,
) -> Result<Vec<Result<Built>>> {
    let builder = Builder::new(engine.cache, engine.options.jobs, engine.options.sandbox)?;
    let cached = orders.iter().map(|order| Some(builder.cached(order).transpose()?.map(Ok)));
    let built: Vec<Option<Result<Built>>> = cached.collect();
    let missing: Vec<usize> = (0..orders.len()).filter(|&index| built[index].is_none()).collect();
    if !missing.is_empty() {
        tell(reporter, Event::Stage { activity: "Compiling", steps: missing.len() })?;
    }
    let shared = Mutex::new((built, reporter));
    threads::share(missing.len(), engine.options.jobs, |turns| {
        while let Some(index) = turns.take().map(|turn| missing[turn]) {
            let program = builder.build(&orders[index], &|| engine.is_stopped());
            let (built, reporter) = &mut *lock(&shared);
            built[index] = Some(program);
            tell(*reporter, Event::Step)?;
        }
        Ok(())
    })?;
    let built = std::mem::take(&mut lock(&shared).0);
    Ok(built.into_iter().flatten().collect())
}
