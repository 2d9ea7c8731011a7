//! Adds a case to a problem, if it is valid and new.

use base::error::{Error, Result};
use engine::Engine;
use engine::evaluate::{self, BuiltHelpers, Captured, CaseOnDisk, JudgingSetup, Worker};
use engine::programs::{self, ProgramList};
use layouts::cases::{CaseStore, Contents};
use model::{AddOutcome, CaseFiles, Problem, Reporter, Role, Source};
use runner::Pool;

/// Where the answers of new cases come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answers {
    /// A case has the answer that it came with, if any.
    Given,
    FromBrute,
}

pub struct Adder<'a> {
    problem: &'a Problem,
    worker: Worker<'a>,
    /// The validators, and the brute if it is to give the answers.
    helpers: BuiltHelpers,
    store: CaseStore,
}

impl<'a> Adder<'a> {
    pub fn new(
        engine: &Engine<'a>,
        pool: &'a Pool,
        problem: &'a Problem,
        answers: Answers,
        reporter: &mut dyn Reporter,
    ) -> Result<Self> {
        let store = CaseStore::for_adding(problem)?;
        let validators = problem.helpers.validators.iter();
        let mut helpers: Vec<_> = validators.map(|it| (Role::Validator, it.clone())).collect();
        if answers == Answers::FromBrute {
            helpers.push((Role::Brute, brute_of(problem)?));
        }
        let list = ProgramList { helpers, limits: problem.limits, ..ProgramList::default() };
        let helpers = programs::build_all(engine, &[list], reporter)?.remove(0)?.helpers;
        Ok(Self { problem, worker: Worker::new(pool, engine.cache.scratch()?)?, helpers, store })
    }

    /// A case with no name gets the first free number.
    pub fn add(&mut self, CaseFiles { name, input, answer }: &CaseFiles) -> Result<AddOutcome> {
        let case = CaseOnDisk::unnamed(input.clone(), &self.problem.default_rules);
        let validation =
            evaluate::validate(&mut self.worker, self.problem, &self.helpers, &case, &|| false)?;
        if let Some(reason) = validation.invalid_reason(input)? {
            return Ok(AddOutcome::Invalid { reason });
        }
        let solved = self.solve(&case)?;
        let answer =
            solved.as_deref().map(Contents::Bytes).or(answer.as_deref().map(Contents::File));
        let name = self.store.available_name(name)?;
        self.store.add(&name, Contents::File(input), answer).map(AddOutcome::Valid)
    }

    /// The brute's answer, if it is to give one.
    fn solve(&mut self, case: &CaseOnDisk) -> Result<Option<Vec<u8>>> {
        let Some(brute) = self.helpers.get(Role::Brute) else { return Ok(None) };
        let setup = JudgingSetup::new(self.problem, brute, &self.helpers);
        match evaluate::solve(&mut self.worker, setup, case, &|| false)? {
            Captured::Output(answer) => Ok(Some(answer)),
            Captured::Failed(failure) => {
                Err(Error::at(brute.program.source(), format!("the brute {}", failure.message))
                    .help("nothing was added; without --solve, the input is added alone"))
            }
        }
    }
}

fn brute_of(problem: &Problem) -> Result<Source> {
    if problem.task.is_game() {
        return Err(Error::at(&problem.path, "a game has no answers").help("add the seed alone"));
    }
    if problem.task.is_interactive() {
        return Err(Error::at(&problem.path, "--solve cannot answer an interactive problem")
            .help("add the input alone, or give what the interactor needs with --answer"));
    }
    problem.helpers.brute.clone()?.ok_or_else(|| {
        Error::at(&problem.path, "--solve needs a brute, and there is none")
            .help("`judge new NAME --with brute` starts one")
    })
}
