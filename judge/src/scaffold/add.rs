//! Adds a case to a problem, if it is valid and new.

use std::path::Path;

use base::error::{Error, Result};
use engine::evaluate::{Call, Runnable, Worker};
use engine::schedule::Engine;
use layouts::{CaseStore, Contents};
use model::{AddOutcome, Case, Problem, Reporter, Source};
use runner::Pool;

pub struct Adder<'a> {
    problem: &'a Problem,
    worker: Worker<'a>,
    validators: Vec<Runnable>,
    /// The brute, if it is to give the answers.
    solver: Option<Runnable>,
    case_store: CaseStore,
}

impl<'a> Adder<'a> {
    /// Builds the validators, and the brute if it is to `solve`.
    pub fn new(
        engine: &Engine<'a>,
        pool: &'a Pool,
        problem: &'a Problem,
        solve: bool,
        reporter: &mut dyn Reporter,
    ) -> Result<Self> {
        let case_store = CaseStore::open(&problem.case_folder.clone()?, problem.io.raw)?;
        let brute = solve.then(|| brute_of(problem)).transpose()?;
        let mut build = |source: &Source| {
            let built = engine.build_one(engine.helper_order(problem, source), reporter)?;
            engine.helper(problem, source, built)
        };
        Ok(Self {
            problem,
            validators: problem.validators.iter().map(&mut build).collect::<Result<_>>()?,
            solver: brute.as_ref().map(build).transpose()?,
            worker: Worker::new(pool, engine.cache.scratch()?)?,
            case_store,
        })
    }

    /// A case with no name gets the first free number.
    pub fn add(&mut self, Case { name, input, answer }: &Case) -> Result<AddOutcome> {
        let refusal = self.worker.validate(self.problem, &self.validators, input, &|| false)?;
        if let Some(reason) = refusal {
            return Ok(Err(reason));
        }
        let solved = self.solve(input)?;
        let answer =
            solved.as_deref().map(Contents::Bytes).or(answer.as_deref().map(Contents::File));
        let name = self.case_store.name_like(name)?;
        self.case_store.add(&name, Contents::File(input), answer).map(Ok)
    }

    /// The brute's answer, if it is to give one.
    fn solve(&mut self, input: &Path) -> Result<Option<Vec<u8>>> {
        let Some(program) = &self.solver else { return Ok(None) };
        let call = Call { program, arguments: &[], input: Some(input), io: &self.problem.io };
        self.worker.capture(call, &|| false)?.map(Some).map_err(|fault| {
            Error::at(program.program.source(), format!("the brute {}", fault.message))
                .help("nothing was added; without --solve, the input is added alone")
        })
    }
}

fn brute_of(problem: &Problem) -> Result<Source> {
    if problem.interactor.is_some() {
        return Err(Error::at(&problem.path, "--solve cannot answer an interactive problem")
            .help("add the input alone, or give what the interactor needs with --answer"));
    }
    problem.brute.clone()?.ok_or_else(|| {
        Error::at(&problem.path, "--solve needs a brute, and there is none")
            .help("`judge new NAME --with brute` starts one")
    })
}
