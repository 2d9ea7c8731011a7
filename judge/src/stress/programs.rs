//! Chooses the programs of a stress test, and has them built.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use base::error::{Error, Result};
use engine::evaluate::{BuiltHelpers, JudgingSetup, Runnable};
use engine::toolchain::Compilation;
use engine::{Engine, programs};
use model::{Problem, Reporter, Request, Role, Rules, Source, Task};

use super::options::StressOptions;

pub struct Sources {
    pub solution: Source,
    /// The program that decides what is right: the brute, or else the checker or the interactor.
    reference: Option<PathBuf>,
    helpers: Vec<(Role, Source)>,
    needs_answers: bool,
}

pub struct Programs<'a> {
    pub problem: &'a Problem,
    /// Every input is run and judged by these.
    pub rules: Arc<Rules>,
    pub solution: Runnable,
    pub helpers: BuiltHelpers,
    /// If this is false, the checker judges alone, and the brute runs only where the checker fails.
    pub needs_answers: bool,
}

impl Sources {
    pub fn for_search(request: &Request, options: &StressOptions) -> Result<Self> {
        let problem = &*request.problem;
        let mut sources = Self::for_given_case(request, options)?;
        let generator = given_or(&options.generator, &problem.helpers.generator)?
            .ok_or_else(|| missing_helper(problem, Role::Generator, "--generator FILE"))?;
        sources.helpers.insert(0, (Role::Generator, generator));
        Ok(sources)
    }

    /// A case that exists needs no generator, and its answer can stand in for a brute.
    pub fn for_given_case(request: &Request, options: &StressOptions) -> Result<Self> {
        let problem = &*request.problem;
        if problem.task.is_game() {
            let Problem { name, target, .. } = problem;
            return Err(Error::new(format!("{name} is a game, which has seeds and no inputs"))
                .help(format!(
                    "`judge versus {target} A B --runs 1000` lists the seeds where a bot fails"
                )));
        }
        let solution = request.own_solution()?;
        let brute = given_or(&options.against, &problem.helpers.brute)?;

        // A helper that needs no answer can judge the solution by itself.
        let standalone_judge = match (&problem.helpers.checker, &problem.task) {
            (Some(checker), _) if !checker.needs_answer && options.against.is_none() => {
                Some(&checker.source)
            }
            (None, Task::Interactive { interactor }) if brute.is_none() => Some(interactor),
            _ => None,
        };
        let reference = standalone_judge.or(brute.as_ref()).map(|source| source.path.clone());

        let mut helpers = problem.judging_helpers();
        helpers.extend(brute.map(|brute| (Role::Brute, brute)));
        helpers.extend(problem.helpers.validators.iter().map(|it| (Role::Validator, it.clone())));
        Ok(Self { solution, reference, helpers, needs_answers: standalone_judge.is_none() })
    }

    pub fn reference(&self, problem: &Problem) -> Result<PathBuf> {
        self.reference.clone().ok_or_else(|| missing_helper(problem, Role::Brute, "--against FILE"))
    }

    /// Builds every program. Only the solution may fail to compile; in a helper, that is an error.
    pub fn build<'a>(
        &self,
        engine: &Engine<'_>,
        request: &'a Request,
        options: &StressOptions,
        reporter: &mut dyn Reporter,
    ) -> Result<Compilation<Programs<'a>>> {
        let (solution, mut helpers) = programs::build_solution(
            engine,
            request,
            &self.solution,
            self.helpers.clone(),
            reporter,
        )?;
        // Under a helper's usual limit, one input that is too large would use up the whole search.
        helpers.limit_time(Role::Brute, (options.budget() / 10).max(Duration::from_secs(1)));
        let problem = &request.problem;
        Ok(solution.map(|solution| Programs {
            problem,
            rules: Arc::clone(&request.default_rules),
            solution,
            helpers,
            needs_answers: self.needs_answers,
        }))
    }
}

fn given_or(given: &Option<Source>, own: &Result<Option<Source>>) -> Result<Option<Source>> {
    if given.is_some() { Ok(given.clone()) } else { own.clone() }
}

fn missing_helper(problem: &Problem, role: Role, flag: &str) -> Error {
    let name = &problem.name;
    let help = if problem.path.is_dir() && problem.case_folder.is_ok() {
        format!("start one with `judge new {name} --with {role}`, or use {flag}")
    } else {
        format!("name one with {flag}")
    };
    Error::new(format!("{name} has no {role}")).help(help)
}

impl Programs<'_> {
    pub fn setup(&self) -> JudgingSetup<'_> {
        JudgingSetup::new(self.problem, &self.solution, &self.helpers)
    }

    pub fn generator(&self) -> &Runnable {
        self.helpers.get(Role::Generator).expect("every search has a generator")
    }

    pub fn has_validator(&self) -> bool {
        self.helpers.get(Role::Validator).is_some()
    }
}
