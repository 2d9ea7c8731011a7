//! Adds a case to a problem, if it is valid and new.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::known::{Known, Likeness};
use super::save::CaseFolder;
use super::write::Draft;
use crate::error::{Context, Error, Result};
use crate::evaluate::{Call, Runnable, Station};
use crate::model::{Case, Problem, Reporter, Source};
use crate::paths::folder_of;
use crate::process::Pool;
use crate::schedule::{self, Engine};

/// What became of a case that was offered.
pub enum Fate {
    Added(Case),
    /// The problem had this input, and now has its answer.
    Answered(Case),
    /// The problem has it, under this name.
    Duplicate(String),
    /// The case of this name has the same input, and another answer.
    Conflict(String),
    /// The validator's reason.
    Invalid(String),
}

pub struct Adder<'a> {
    problem: &'a Problem,
    station: Station<'a>,
    validators: Vec<Runnable>,
    /// The brute, if it is to give the answers.
    solver: Option<Runnable>,
    /// Where its answer waits to be saved.
    solved: PathBuf,
    known: Known,
    folder: CaseFolder,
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
        let case_folder = problem.case_folder.clone()?;
        let brute = solve.then(|| brute_of(problem)).transpose()?;
        let mut build = |source: &Source| {
            let built =
                schedule::build_one(engine, engine.helper_order(problem, source), reporter)?;
            engine.helper(problem, source, built)
        };
        let scratch = engine.cache.scratch()?;
        Ok(Self {
            problem,
            validators: problem.validators.iter().map(&mut build).collect::<Result<_>>()?,
            solver: brute.as_ref().map(build).transpose()?,
            station: Station::new(pool, scratch)?,
            solved: scratch.new_path(),
            known: Known::in_folder(&case_folder, problem.io.raw)?,
            folder: CaseFolder::new(&case_folder),
        })
    }

    /// Copies the files byte for byte. A case with no name gets the first free number.
    pub fn add(&mut self, case: &Case) -> Result<Fate> {
        if let Some(reason) =
            self.station.validate(self.problem, &self.validators, &case.input, &|| false)?
        {
            return Ok(Fate::Invalid(reason));
        }
        let answer = self.solve(&case.input)?.or(case.answer.clone());
        let input = self.known.hash_file(&case.input)?;
        let hashed_answer = answer.as_deref().map(|path| self.known.hash_file(path)).transpose()?;
        let open = |path: &Path| File::open(path).doing_to("read", path);
        let answer = answer.as_deref().map(open).transpose()?;
        let (saved, fate): (_, fn(Case) -> Fate) =
            match (self.known.compare(input, hashed_answer)?, answer) {
                (Likeness::Same(twin), _) => return Ok(Fate::Duplicate(twin.name)),
                (Likeness::Contradicts(twin), _) => return Ok(Fate::Conflict(twin.name)),
                (Likeness::Completes(twin), Some(answer))
                    if twin.input.extension().is_some_and(|e| e == "in") =>
                {
                    (complete(twin, answer)?, Fate::Answered)
                }
                (_, answer) => {
                    let name = self.folder.name_like(&case.name)?;
                    (self.folder.save(&name, open(&case.input)?, answer)?, Fate::Added)
                }
            };
        self.known.insert(input, saved.clone());
        Ok(fate(saved))
    }

    /// The file that holds the brute's answer.
    fn solve(&mut self, input: &Path) -> Result<Option<PathBuf>> {
        let Some(program) = &self.solver else { return Ok(None) };
        let call = Call { program, arguments: &[], input: Some(input), io: &self.problem.io };
        let answer = self.station.capture(call, &|| false)?.map_err(|fault| {
            Error::at(program.program.source(), format!("the brute {}", fault.message))
                .help("nothing was added; without --solve, the input is added alone")
        })?;
        fs::write(&self.solved, answer).doing_to("write", &self.solved)?;
        Ok(Some(self.solved.clone()))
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

fn complete(case: Case, answer: File) -> Result<Case> {
    let path = case.input.with_extension("out");
    match Draft::write(folder_of(&path), answer)?.publish(&path)? {
        None => Ok(Case { answer: Some(path), ..case }),
        Some(_) => Err(Error::at(&path, "this file is in the way of the answer")),
    }
}
