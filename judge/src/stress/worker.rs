//! One thread's part of a stress test: makes an input, and puts the solution to it.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;

use base::error::{Context, Error, Result};
use base::paths::shown;
use base::text;
use engine::evaluate::{Attempt, Call, Fault, Runnable, Trial, Worker};
use model::{Case, CaseResult, GeneratorArgs, Io, Verdict};
use runner::{Cancel, Pool, ScratchRoot};

use super::programs::Programs;

pub struct StressWorker<'a> {
    programs: &'a Programs<'a>,
    worker: Worker<'a>,
    input: ScratchFile,
    answer: ScratchFile,
}

/// An input that the solution got wrong.
#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub result: CaseResult,
    /// A TLE that a busy machine could have caused.
    pub is_borderline: bool,
}

/// Why an input says nothing about the solution.
pub enum RunError {
    Cancelled,
    SlowBrute(Error),
    /// A helper failed, or refused the input.
    Trouble(Error),
}

impl From<Error> for RunError {
    fn from(error: Error) -> Self {
        Self::Trouble(error)
    }
}

impl<'a> StressWorker<'a> {
    pub fn new(programs: &'a Programs<'a>, pool: &'a Pool, root: &'a ScratchRoot) -> Result<Self> {
        let (input, answer) = (ScratchFile::new(root)?, ScratchFile::new(root)?);
        Ok(Self { programs, worker: Worker::new(pool, root)?, input, answer })
    }

    pub fn generate(
        &mut self,
        draw: GeneratorArgs,
        cancel: Cancel<'_>,
    ) -> Result<Vec<u8>, RunError> {
        let (program, io) = (&self.programs.generator, &Io::default());
        let arguments = &[draw.seed.to_string(), draw.size.to_string()];
        let printed = self.worker.capture(Call { program, arguments, input: None, io }, cancel)?;
        Ok(self.cleaned(printed.map_err(|fault| setback("generator", program, &fault))?))
    }

    /// Validates `input`, has the brute answer it, and judges the solution. `None` if that is right.
    pub fn examine(
        &mut self,
        input: &[u8],
        cancel: Cancel<'_>,
    ) -> Result<Option<Failure>, RunError> {
        self.input.write(input)?;
        self.validate(cancel)?;
        let Some(brute) = &self.programs.brute else { return self.judge(input, None, cancel) };
        if !self.programs.needs_answers {
            match self.judge(input, None, cancel) {
                // It may need an answer only for some outputs, such as "impossible".
                Err(RunError::Trouble(_)) => {}
                judged => return judged,
            }
        }
        let answer = self.solve(brute, cancel)?;
        self.judge(input, Some(answer), cancel)
    }

    /// Judges the solution again on the same input and answer.
    pub fn repeat(
        &mut self,
        old: &Failure,
        cancel: Cancel<'_>,
    ) -> Result<Option<Failure>, RunError> {
        self.input.write(&old.input)?;
        self.judge(&old.input, old.answer.clone(), cancel)
    }

    /// For a failure that the checker found alone. The case is of use even if the brute is not.
    pub fn add_answer(&mut self, failure: &mut Failure, cancel: Cancel<'_>) {
        if let Some(brute) = self.programs.brute.as_ref().filter(|_| failure.answer.is_none())
            && self.input.write(&failure.input).is_ok()
        {
            failure.answer = self.solve(brute, cancel).ok();
        }
    }

    /// For a failure of an interactive problem.
    pub fn add_transcript(&mut self, failure: &mut Failure, cancel: Cancel<'_>) {
        if let Ok(case) =
            self.input.write(&failure.input).and_then(|()| self.case(failure.answer.as_deref()))
        {
            self.worker.transcribe(self.programs.trial(), &case, &mut failure.result, cancel);
        }
    }

    /// Whether `case`, which has the input of `failure`, has an answer that is as good.
    pub fn agrees(&mut self, failure: &Failure, case: &Case) -> bool {
        let Programs { problem, .. } = self.programs;
        let (Some(ours), Some(theirs)) = (&failure.answer, &case.answer) else { return true };
        let comparison = problem.rules.for_input(&case.input).comparison;
        // Where a checker decides, two different answers can both be right.
        problem.checker.is_some()
            || self.worker.passes_for(ours, theirs, &problem.io, comparison).unwrap_or(false)
    }

    fn validate(&mut self, cancel: Cancel<'_>) -> Result<(), RunError> {
        let Programs { problem, validators, .. } = self.programs;
        match self.worker.validate(problem, validators, &self.input.path, cancel) {
            Ok(None) => Ok(()),
            _ if cancel() => Err(RunError::Cancelled),
            Ok(Some(reason)) => {
                let generator = shown(self.programs.generator.program.source());
                let fault = format!("the validator refuses what the generator {generator} printed");
                Err(Error::new(format!("{fault}: {reason}")).into())
            }
            Err(error) => {
                let message =
                    error.message.replace(&format!("on {}, ", shown(&self.input.path)), "");
                Err(Error { message, ..error }.into())
            }
        }
    }

    fn solve(&mut self, program: &Runnable, cancel: Cancel<'_>) -> Result<Vec<u8>, RunError> {
        let trial = Trial { solution: program, ..self.programs.trial() };
        match self.worker.solve(trial, &self.input.path, cancel)? {
            Ok(answer) => Ok(self.cleaned(answer)),
            Err(fault) => Err(match setback("brute", program, &fault) {
                RunError::Trouble(error) if fault.verdict == Verdict::TimeLimit => {
                    RunError::SlowBrute(error)
                }
                other => other,
            }),
        }
    }

    /// The input that was last written, with `answer`.
    fn case(&mut self, answer: Option<&[u8]>) -> Result<Case> {
        let answer =
            answer.map(|answer| self.answer.write(answer).map(|()| self.answer.path.clone()));
        Ok(Case {
            name: "stress".into(),
            input: self.input.path.clone(),
            answer: answer.transpose()?,
        })
    }

    fn judge(
        &mut self,
        input: &[u8],
        answer: Option<Vec<u8>>,
        cancel: Cancel<'_>,
    ) -> Result<Option<Failure>, RunError> {
        let case = self.case(answer.as_deref())?;
        let Attempt { result, is_borderline } =
            self.worker.judge(self.programs.trial(), &case, cancel);
        match result.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::Skipped => Err(RunError::Cancelled),
            Verdict::JudgeError | Verdict::Unchecked => {
                Err(Error { help: result.hint, ..Error::new(result.message) }.into())
            }
            _ => Ok(Some(Failure { input: input.to_vec(), answer, result, is_borderline })),
        }
    }

    /// As it would be read from a case file, so that the saved case is the one that was judged.
    fn cleaned(&self, printed: Vec<u8>) -> Vec<u8> {
        if self.programs.problem.io.raw { printed } else { text::decode(&printed) }
    }
}

fn setback(role: &str, helper: &Runnable, fault: &Fault) -> RunError {
    if fault.verdict == Verdict::Skipped {
        return RunError::Cancelled;
    }
    Error::new(format!("the {role} {} {}", shown(helper.program.source()), fault.message)).into()
}

/// A file that no sandboxed solution can open. Writing over it costs far less than making another.
struct ScratchFile {
    path: PathBuf,
    file: File,
    length: usize,
}

impl ScratchFile {
    fn new(root: &ScratchRoot) -> Result<Self> {
        let path = root.new_path();
        Ok(Self { file: File::create(&path).doing_to("create", &path)?, path, length: 0 })
    }

    fn write(&mut self, text: &[u8]) -> Result<()> {
        let was_longer = std::mem::replace(&mut self.length, usize::MAX) > text.len();
        self.file
            .rewind()
            .and_then(|()| self.file.write_all(text))
            .doing_to("write", &self.path)?;
        if was_longer {
            self.file.set_len(text.len() as u64).doing_to("write", &self.path)?;
        }
        self.length = text.len();
        Ok(())
    }
}
