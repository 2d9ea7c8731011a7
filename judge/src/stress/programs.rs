//! Chooses the programs of a stress test, and builds them.

use std::path::PathBuf;
use std::time::Duration;

use base::error::{Error, Result};
use engine::evaluate::{Runnable, Trial};
use engine::schedule::Engine;
use model::{Limits, Problem, Reporter, Source};

use super::Plan;

pub struct Sources {
    pub solution: Source,
    /// What the solution is held against: the brute, or else the checker or the interactor.
    pub reference: PathBuf,
    generator: Source,
    brute: Option<Source>,
    needs_answers: bool,
}

pub struct Programs<'a> {
    pub problem: &'a Problem,
    pub solution: Runnable,
    pub generator: Runnable,
    pub validators: Vec<Runnable>,
    pub checker: Option<Runnable>,
    pub interactor: Option<Runnable>,
    pub brute: Option<Runnable>,
    /// If not, the checker judges alone, and the brute is asked only where the checker cannot.
    pub needs_answers: bool,
}

impl Sources {
    pub fn choose(problem: &Problem, plan: &Plan) -> Result<Self> {
        let solution = problem.own_solution()?;
        let given_or = |given: &Option<Source>, own: &Result<Option<Source>>| {
            if given.is_some() { Ok(given.clone()) } else { own.clone() }
        };
        let lacks = |role: &str, flag: &str| {
            let error = Error::new(format!("{} has no {role}", problem.name));
            error.help(if problem.path.is_dir() && problem.case_folder.is_ok() {
                format!("start one with `judge new {} --with {role}`, or use {flag}", problem.name)
            } else {
                format!("name one with {flag}")
            })
        };
        let generator = given_or(&plan.generator, &problem.generator)?
            .ok_or_else(|| lacks("generator", "--generator FILE"))?;
        let brute = given_or(&plan.against, &problem.brute)?;
        let sole_checker = problem.checker.as_ref().filter(|checker| !checker.needs_answer);
        let sole_checker = sole_checker.filter(|_| plan.against.is_none());
        let sole_interactor =
            problem.interactor.as_ref().filter(|_| problem.checker.is_none() && brute.is_none());
        let sole_judge = sole_checker.map(|checker| &checker.source).or(sole_interactor);
        let reference = sole_judge.or(brute.as_ref());
        let reference = reference.ok_or_else(|| lacks("brute", "--against FILE"))?.path.clone();
        Ok(Self { solution, reference, generator, brute, needs_answers: sole_judge.is_none() })
    }

    /// The inner error is the compiler's, for the solution.
    pub fn build<'a>(
        &self,
        engine: &Engine<'_>,
        problem: &'a Problem,
        plan: &Plan,
        reporter: &mut dyn Reporter,
    ) -> Result<Result<Programs<'a>, String>> {
        let checker = problem.checker.as_ref().map(|checker| &checker.source);
        let helpers =
            [Some(&self.generator), checker, problem.interactor.as_ref(), self.brute.as_ref()];
        let mut orders = vec![engine.solution_order(problem, &self.solution)];
        orders.extend(helpers.iter().flatten().map(|source| engine.helper_order(problem, source)));
        orders.extend(problem.validators.iter().map(|it| engine.helper_order(problem, it)));
        let mut built = engine.build_all(&orders, reporter)?.into_iter();
        let mut next = || built.next().expect("each order gives one build");

        let solution = next()?;
        let generator = engine.helper(problem, &self.generator, next()?)?;
        let mut helper = |source: Option<&Source>| {
            source.map(|source| engine.helper(problem, source, next()?)).transpose()
        };
        let (checker, interactor) = (helper(helpers[1])?, helper(helpers[2])?);
        let brute = helper(helpers[3])?;
        let validators = problem.validators.iter().map(|it| engine.helper(problem, it, next()?));
        let validators = validators.collect::<Result<_>>()?;
        // With a helper's usual time, one input that is too large would use up the whole search.
        let patience = (plan.budget() / 10).max(Duration::from_secs(1));
        let helper_time = patience.min(problem.limits.helper_time);
        let limits = Limits { helper_time, ..problem.limits };
        let brute =
            brute.map(|brute| Runnable::helper(brute.program, limits, engine.options.sandbox));
        Ok(solution.map(|solution| Programs {
            problem,
            solution: engine.solution(problem, solution),
            generator,
            validators,
            checker,
            interactor,
            brute,
            needs_answers: self.needs_answers,
        }))
    }
}

impl Programs<'_> {
    pub fn trial(&self) -> Trial<'_> {
        let (checker, interactor) = (self.checker.as_ref(), self.interactor.as_ref());
        let (problem, solution) = (self.problem, &self.solution);
        Trial { problem, solution, checker, interactor, shows_accepted: false }
    }
}
