//! One thread's part of a stress test: makes an input, and judges the solution on it.

use base::error::{Error, Result};
use base::paths::display_path;
use base::text;
use engine::evaluate::{
    self, Captured, CaseOnDisk, JudgingSetup, Runnable, TentativeResult, Validation, Worker,
};
use model::{CaseFiles, CaseResult, GeneratorArgs, Role, Verdict};
use runner::{Cancel, Pool, ScratchRoot};
use shrink::Printed;

use super::programs::Programs;
use crate::scratch_file::ScratchFile;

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
    /// The result is a TLE that a busy machine could have caused.
    pub is_borderline_tle: bool,
}

/// Why an input says nothing about the solution.
pub enum RunError {
    Cancelled,
    BruteTimedOut(Error),
    /// A helper failed, or refused the input.
    Helper(Error),
}

impl From<Error> for RunError {
    fn from(error: Error) -> Self {
        Self::Helper(error)
    }
}

impl<'a> StressWorker<'a> {
    pub fn new(programs: &'a Programs<'a>, pool: &'a Pool, root: &'a ScratchRoot) -> Result<Self> {
        Ok(Self {
            programs,
            worker: Worker::new(pool, root)?,
            input: ScratchFile::new(root)?,
            answer: ScratchFile::new(root)?,
        })
    }

    pub fn generate(
        &mut self,
        args: GeneratorArgs,
        cancel: Cancel<'_>,
    ) -> Result<Vec<u8>, RunError> {
        let generator = self.programs.generator();
        let protocol = self.programs.problem.protocol;
        let printed = evaluate::generate(&mut self.worker, generator, protocol, args, cancel)?;
        self.as_case_file(generator, printed)
    }

    /// Validates `input`, has the brute answer it, and judges the solution. A pass gives `None`.
    pub fn test_input(
        &mut self,
        input: &[u8],
        cancel: Cancel<'_>,
    ) -> Result<Option<Failure>, RunError> {
        self.input.write(input)?;
        self.validate(cancel)?;
        let Some(brute) = self.programs.helpers.get(Role::Brute) else {
            return self.judge(input, None, cancel);
        };
        if !self.programs.needs_answers {
            match self.judge(input, None, cancel) {
                // The checker may need an answer only for some outputs, such as "impossible".
                Err(RunError::Helper(_)) => {}
                judged => return judged,
            }
        }
        let answer = self.solve(brute, cancel)?;
        self.judge(input, Some(answer), cancel)
    }

    /// As [`Self::test_input`], but an `answer` takes the place of the brute's.
    pub fn test_case(
        &mut self,
        input: &[u8],
        answer: Option<Vec<u8>>,
        cancel: Cancel<'_>,
    ) -> Result<Option<Failure>, RunError> {
        if answer.is_none() {
            return self.test_input(input, cancel);
        }
        self.input.write(input)?;
        self.validate(cancel)?;
        self.judge(input, answer, cancel)
    }

    /// All that the solution printed in the failure that this worker has just judged.
    pub fn output(&self) -> Result<Vec<u8>> {
        self.worker.output_bytes(u64::MAX)
    }

    /// Runs the solution with no verdict. If it fails, `limit` bytes of its output are kept.
    pub fn probe(&mut self, input: &[u8], limit: usize, cancel: Cancel<'_>) -> Result<Printed> {
        self.input.write(input)?;
        let case = self.case(None)?;
        Ok(match evaluate::solve(&mut self.worker, self.programs.setup(), &case, cancel)? {
            Captured::Output(output) => Printed { output, ended_well: true },
            Captured::Failed(_) => {
                Printed { output: self.worker.output_bytes(limit as u64)?, ended_well: false }
            }
        })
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

    /// Asks the brute about a failure that the checker found alone. The case is of use even if the
    /// brute fails.
    pub fn add_answer(&mut self, failure: &mut Failure, cancel: Cancel<'_>) {
        if failure.answer.is_none()
            && let Some(brute) = self.programs.helpers.get(Role::Brute)
            && self.input.write(&failure.input).is_ok()
        {
            failure.answer = self.solve(brute, cancel).ok();
        }
    }

    /// Records the exchange of a failure, if the problem is interactive.
    pub fn add_transcript(&mut self, failure: &mut Failure, cancel: Cancel<'_>) {
        if self.input.write(&failure.input).is_ok()
            && let Ok(case) = self.case(failure.answer.as_deref())
        {
            let setup = self.programs.setup();
            evaluate::transcribe(&mut self.worker, setup, &case, &mut failure.result, cancel);
        }
    }

    /// Whether `case`, which has the input of `failure`, has an answer that is as good.
    pub fn has_equivalent_answer(&mut self, failure: &Failure, case: &CaseFiles) -> bool {
        let problem = self.programs.problem;
        let (Some(ours), Some(theirs)) = (&failure.answer, &case.answer) else { return true };
        let comparison = problem.rules_for(&case.input).comparison;
        // Where a checker decides, two different answers can both be right.
        problem.helpers.checker.is_some()
            || self.worker.matches_answer(ours, theirs, problem.io.raw, comparison).unwrap_or(false)
    }

    fn validate(&mut self, cancel: Cancel<'_>) -> Result<(), RunError> {
        let Programs { problem, helpers, .. } = self.programs;
        let case = self.case(None)?;
        let error = match evaluate::validate(&mut self.worker, problem, helpers, &case, cancel) {
            Ok(Validation::Valid) => return Ok(()),
            _ if cancel() => return Err(RunError::Cancelled),
            Ok(Validation::Invalid { reason }) => {
                let input = helpers.get(Role::Generator).map_or("the input".into(), |generator| {
                    let source = display_path(generator.program.source());
                    format!("what the generator {source} printed")
                });
                Error::new(format!("the validator refuses {input}: {reason}"))
            }
            Ok(Validation::Undecided { validator, fault }) => {
                Error::at(&validator, format!("the validator {fault}"))
            }
            Err(error) => error,
        };
        Err(RunError::Helper(error))
    }

    fn solve(&mut self, brute: &Runnable, cancel: Cancel<'_>) -> Result<Vec<u8>, RunError> {
        let setup = JudgingSetup { solution: brute, ..self.programs.setup() };
        let case = self.case(None)?;
        let answer = evaluate::solve(&mut self.worker, setup, &case, cancel)?;
        self.as_case_file(brute, answer)
    }

    /// The case of the input that was last written, with `answer`.
    fn case(&mut self, answer: Option<&[u8]>) -> Result<CaseOnDisk> {
        let mut case = CaseOnDisk::unnamed(self.input.path.clone(), &self.programs.rules);
        case.name = "stress".into();
        if let Some(answer) = answer {
            self.answer.write(answer)?;
            case.answer = Some(self.answer.path.clone());
        }
        Ok(case)
    }

    fn judge(
        &mut self,
        input: &[u8],
        answer: Option<Vec<u8>>,
        cancel: Cancel<'_>,
    ) -> Result<Option<Failure>, RunError> {
        let case = self.case(answer.as_deref())?;
        let TentativeResult { result, is_borderline_tle } =
            evaluate::judge(&mut self.worker, self.programs.setup(), &case, cancel);
        match result.verdict {
            Verdict::Accepted => Ok(None),
            Verdict::Skipped => Err(RunError::Cancelled),
            Verdict::Unchecked if answer.is_none() => {
                let error = Error::new("the input has no answer, and the solution runs through it");
                Err(error
                    .help("put the answer beside it as NAME.out, or use --against FILE")
                    .into())
            }
            Verdict::JudgeError | Verdict::Unchecked => {
                Err(Error { help: result.hint, ..Error::new(result.message) }.into())
            }
            _ => Ok(Some(Failure { input: input.to_vec(), answer, result, is_borderline_tle })),
        }
    }

    /// Cleans what `helper` printed as a case file is cleaned, so the saved case is the judged one.
    fn as_case_file(&self, helper: &Runnable, printed: Captured) -> Result<Vec<u8>, RunError> {
        let failure = match printed {
            Captured::Output(text) if self.programs.problem.io.raw => return Ok(text),
            Captured::Output(text) => return Ok(text::decode(&text)),
            Captured::Failed(failure) => failure,
        };
        let source = display_path(helper.program.source());
        let error = Error::new(format!("the {} {source} {}", helper.role, failure.message));
        Err(match failure.verdict {
            Verdict::Skipped => RunError::Cancelled,
            Verdict::TimeLimit if helper.role == Role::Brute => RunError::BruteTimedOut(error),
            _ => RunError::Helper(error),
        })
    }
}
