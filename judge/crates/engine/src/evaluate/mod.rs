//! One solution on one case gives one verdict.

mod capture;
mod checker;
mod ending;
mod exec;
mod interactive;
mod picture;
mod runnable;
mod staging;
mod validator;
mod worker;

use std::io::Read;
use std::path::Path;

use base::error::{Context, Error, Result};
use base::text::{LineFeeds, open_case_file};
pub use capture::{Call, Fault};
pub use exec::Execution;
use model::{Bytes, Case, CaseResult, Evidence, Mismatch, Problem, Sample, Verdict};
pub use runnable::Runnable;
use runner::{Bound, Cancel, Ending, Finished};
pub use worker::Worker;

/// How much of an input or an output is kept to be shown.
const SAMPLE: u64 = 2 << 10;

/// A solution, and all that it takes to judge it.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Runnable,
    pub checker: Option<&'a Runnable>,
    pub interactor: Option<&'a Runnable>,
    /// An accepted case gets evidence too, and leaves its output with the worker.
    pub shows_accepted: bool,
}

pub struct Attempt {
    pub result: CaseResult,
    /// A TLE that a busy machine could have caused.
    pub is_borderline: bool,
}

/// A verdict and its grounds.
struct Finding {
    verdict: Verdict,
    message: String,
    hint: Option<String>,
    mismatch: Option<Mismatch>,
}

impl Finding {
    fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), hint: None, mismatch: None }
    }

    fn needs_evidence(&self, trial: Trial<'_>) -> bool {
        match self.verdict {
            Verdict::Accepted => trial.shows_accepted,
            verdict => verdict != Verdict::Skipped,
        }
    }

    fn hint(self, hint: &str) -> Self {
        Self { hint: Some(hint.to_owned()), ..self }
    }
}

impl Worker<'_> {
    /// Whatever goes wrong on the judge's side is JE. A cancelled case is SKIPPED.
    pub fn judge(&mut self, trial: Trial<'_>, case: &Case, cancel: Cancel<'_>) -> Attempt {
        let attempt = self.again_if_lost(|worker| worker.attempt(trial, case, cancel));
        // A script is read anew for each case, and two versions that each pass half are not AC.
        let programs = trial.checker.into_iter().chain(trial.interactor).chain([trial.solution]);
        let edited =
            programs.map(|runnable| &runnable.program).find(|program| program.was_edited());
        let attempt = edited.map_or(attempt, |program| {
            Err(Error::at(program.source(), "it changed while it was being judged")
                .help("run it again"))
        });
        attempt.unwrap_or_else(|error| {
            let mut result = CaseResult::new(&case.name, Verdict::JudgeError, error.message);
            result.hint = error.help;
            Attempt { result, is_borderline: false }
        })
    }

    /// `work` gives `None` when its runner was killed, which deserves one more try.
    fn again_if_lost<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<Option<T>>,
    ) -> Result<T> {
        for _ in 0..2 {
            if let Some(done) = work(self)? {
                return Ok(done);
            }
        }
        Err(Error::new("the judge's runner process was killed, twice in a row")
            .help("a program that signals its parent can do this, as can a lack of memory"))
    }

    fn attempt(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        cancel: Cancel<'_>,
    ) -> Result<Option<Attempt>> {
        let judged = match trial.interactor {
            Some(interactor) => self.interact(trial, interactor, case, None, cancel)?,
            None => self.run_alone(trial, case, cancel)?,
        };
        let Some((finished, mut finding)) = judged else { return Ok(None) };
        let evidence = finding
            .needs_evidence(trial)
            .then(|| self.evidence(&case.input, trial.problem.io.raw, finding.mismatch.take()));
        Ok(Some(self.conclude(trial, case, &finished, finding, evidence.transpose()?)))
    }

    /// The run of a solution that has no interactor, and its verdict. `None` if a runner was lost.
    fn run_alone(
        &mut self,
        trial: Trial<'_>,
        case: &Case,
        cancel: Cancel<'_>,
    ) -> Result<Option<(Finished, Finding)>> {
        let Trial { problem, solution, checker, .. } = trial;
        let answer = case.answer.as_deref().filter(|_| checker.is_none());
        let rules = problem.rules.for_input(&case.input);
        let (command, input) =
            (solution.command_with(&rules.solution_arguments), Some(&*case.input));
        let mut run = || self.run_command(solution, &command, &problem.io, input, answer, cancel);
        let (mut finished, mut divergence) = run()?;
        if finished.was_neglected && finished.ending == Ending::Stopped(Bound::Wall) {
            (finished, divergence) = run()?;
        }
        if finished.ending == Ending::Lost {
            return Ok(None);
        }

        let equal_answer = answer.filter(|_| divergence.is_none());
        let finding = if let Some(failure) = ending::failure(&finished, solution, &problem.io) {
            failure
        } else if let Some(divergence) = divergence {
            let mismatch = self.comparer.judge(divergence, &self.output, rules.comparison);
            finding_of(mismatch.doing("compare the output")?)
        } else if equal_answer.is_some() {
            Finding::new(Verdict::Accepted, "")
        } else {
            let Some(finding) = self.check(trial, case, cancel)? else { return Ok(None) };
            finding
        };
        if let Some(answer) = equal_answer.filter(|_| finding.needs_evidence(trial)) {
            self.take_as_output(answer, problem.io.raw)?;
        }
        Ok(Some((finished, finding)))
    }

    fn evidence(
        &self,
        input: &Path,
        raw: bool,
        mismatch: Option<Mismatch>,
    ) -> Result<Box<Evidence>> {
        let input = sample_of_case_file(input, raw)?;
        let output = self.output.read_from(0).map(LineFeeds::new);
        let output =
            output.and_then(|text| sample(text, self.output.len())).doing("read the output")?;
        Ok(Box::new(Evidence { input, output, mismatch, ..Evidence::default() }))
    }

    fn conclude(
        &self,
        Trial { problem, solution, .. }: Trial<'_>,
        case: &Case,
        finished: &Finished,
        finding: Finding,
        evidence: Option<Box<Evidence>>,
    ) -> Attempt {
        let Finding { verdict, message, hint, .. } = finding;
        let stderr = solution.program.readable_message(&finished.log);
        // One that broke a limit may not have come to its printing yet.
        let is_silent = self.output.len() == 0
            && problem.interactor.is_none()
            && !matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let file_hint = || ending::file_hint(solution, &problem.io, &stderr, is_silent);
        let hint = (verdict.is_failure() && verdict != Verdict::JudgeError)
            .then(file_hint)
            .flatten()
            .or(hint);
        let (name, usage) = (case.name.clone(), finished.usage);
        Attempt {
            is_borderline: verdict == Verdict::TimeLimit && usage.cpu <= solution.cpu_bound(),
            result: CaseResult { name, verdict, usage, message, hint, stderr, evidence },
        }
    }
}

pub fn sample_of_case_file(path: &Path, raw: bool) -> Result<Sample> {
    let size = path.metadata().doing_to("read", path)?.len();
    open_case_file(path, raw).and_then(|text| sample(text, size)).doing_to("read", path)
}

fn sample(text: impl Read, size: u64) -> std::io::Result<Sample> {
    let mut start = Vec::new();
    text.take(SAMPLE).read_to_end(&mut start)?;
    let size = if (start.len() as u64) < SAMPLE { start.len() as u64 } else { size };
    Ok(Sample { start, size: Bytes(size) })
}

fn finding_of(mismatch: Option<Mismatch>) -> Finding {
    let Some(mismatch) = mismatch else { return Finding::new(Verdict::Accepted, "") };
    let verdict =
        if mismatch.spacing_only { Verdict::PresentationError } else { Verdict::WrongAnswer };
    Finding {
        message: mismatch.summary.clone(),
        mismatch: Some(mismatch),
        ..Finding::new(verdict, "")
    }
}
