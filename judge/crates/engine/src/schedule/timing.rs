//! Finds the time limit of a problem that states none, by timing the solutions that come with it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use base::error::{Error, Result};
use model::{
    Case, Event, Expectation, Group, Limits, Notice, Problem, ProblemResult, Profile, Reporter,
    Request, Solution, SolutionResult, Stage, TimeInference, TimeLimitSource, TimedSolution,
    Verdict,
};
use runner::Pool;
use runner::files::FileStamp;

use super::prepare::{self, Plan, PlannedProblem};
use super::scheduler;
use crate::context::{Engine, Options};
use crate::toolchain;

/// The accepted solutions are timed under this limit.
const MEASURING_LIMIT: Duration = Duration::from_secs(30);

/// Other solutions may well never end, so they get this many times the accepted ones' limit.
const FACTOR_FOR_OTHERS: u32 = 4;

/// The limits of `request`, with the time limit inferred if it has to be.
pub fn limits_of(
    engine: &Engine<'_>,
    request: &Request,
    reporter: &mut dyn Reporter,
) -> Result<Limits> {
    let problem = &request.problem;
    let inference = match &problem.time_inference {
        Some(inference) if request.time_limit != TimeLimitSource::Given => inference,
        _ => return Ok(request.limits),
    };
    let mut inference = inference.clone();
    inference
        .solutions
        .retain(|it| toolchain::missing_tool(&it.solution.source.language).is_none());

    let description = format!("{:?}", (&inference, &problem.cases, problem.limits));
    let key = toolchain::key_of(&(description, stamps(problem, &inference)));
    let slowest = match engine.cache.read_record(&key) {
        Some(known) if request.time_limit != TimeLimitSource::Remeasured => known,
        _ => {
            let Measurement { slowest, failure } = measure(engine, problem, &inference, reporter)?;
            match failure {
                Some((solution, verdict)) => {
                    reporter.notice(Notice::TimedSolutionFailed { solution, verdict })?;
                }
                None if engine.is_stopped() => {}
                None => engine.cache.write_record(&key, &slowest)?,
            }
            slowest
        }
    };
    let limit = inference.limit_for(slowest);
    let factor = inference.factor;
    reporter.notice(Notice::TimeLimitInferred {
        problem: problem.name.clone(),
        limit,
        factor,
        slowest,
    })?;
    Ok(Limits { time: limit, ..request.limits })
}

struct Measurement {
    slowest: Duration,
    /// An accepted solution that did not pass, with its verdict. Its times may be too short.
    failure: Option<(PathBuf, Verdict)>,
}

/// Times the solutions of `inference` on the problem as it is, with no overrides.
fn measure(
    engine: &Engine<'_>,
    problem: &Arc<Problem>,
    inference: &TimeInference,
    reporter: &mut dyn Reporter,
) -> Result<Measurement> {
    let engine = &engine.with_options(Options {
        profile: Profile::Judged,
        fail_fast: true,
        ..engine.options
    });
    let reporter = &mut ProgressOnly(reporter);
    let is_accepted = |it: &&TimedSolution| it.solution.expectation == Expectation::ACCEPTED;
    let (accepted, others): (Vec<_>, Vec<_>) = inference.solutions.iter().partition(is_accepted);

    let accepted = run_all(engine, problem, &accepted, MEASURING_LIMIT, reporter)?;
    let slowest = slowest_run(inference, &accepted);
    let limit = slowest.map_or(MEASURING_LIMIT, |it| inference.limit_for(it) * FACTOR_FOR_OTHERS);
    let others = run_all(engine, problem, &others, limit, reporter)?;
    let slowest = slowest.max(slowest_run(inference, &others)).ok_or_else(|| {
        let fault = "it states no time limit, and has no accepted solution that can be timed";
        Error::at(&problem.path, fault).help("give one with --time-limit")
    })?;
    let failed = accepted.into_iter().find(|solution| solution.verdict().is_failure());
    Ok(Measurement {
        slowest,
        failure: failed.map(|solution| (solution.path.clone(), solution.verdict())),
    })
}

/// The longest CPU time of any run that counts, and that ended within its limit.
fn slowest_run(inference: &TimeInference, results: &[SolutionResult]) -> Option<Duration> {
    let runs = inference.solutions.iter().flat_map(|timed| {
        let own = results.iter().filter(|result| result.path == timed.solution.source.path);
        own.flat_map(|result| &result.cases).filter(|run| timed.is_timed_on(&run.name))
    });
    let ended = runs.filter(|run| !matches!(run.verdict, Verdict::TimeLimit | Verdict::Skipped));
    ended.map(|run| run.usage.cpu).max()
}

/// Runs each of `solutions` on the cases that count, or until it first takes longer than `time`.
fn run_all(
    engine: &Engine<'_>,
    problem: &Arc<Problem>,
    solutions: &[&TimedSolution],
    time: Duration,
    reporter: &mut dyn Reporter,
) -> Result<Vec<SolutionResult>> {
    if solutions.is_empty() {
        return Ok(Vec::new());
    }
    let to_be_timed =
        |it: &&TimedSolution| Solution::expecting(it.solution.source.clone(), Expectation::IN_TIME);
    let counts = |case: &&Case| solutions.iter().any(|it| it.is_timed_on(&case.name));
    let cases = problem
        .cases
        .as_ref()
        .map(|root| root.filter_map(&mut |case| Some(case).filter(counts).cloned()));
    let plan = Plan {
        problem: Arc::clone(problem),
        cases: cases.unwrap_or_default(),
        is_partial: true,
        first_case: None,
        hidden_paths: problem.hidden_paths.clone(),
        limits: Limits { time, ..problem.limits },
        solutions: solutions.iter().map(to_be_timed).collect(),
        validators: Vec::new(),
        skipped_solutions: Vec::new(),
    };
    let planned = PlannedProblem { result: ProblemResult::default(), plan: Some(plan) };
    let prepared = prepare::prepare(engine, vec![planned], reporter)?;
    let pool = Pool::new(engine.options.jobs, engine.options.confinement())?;
    let result =
        scheduler::judge_all(engine, &pool, &prepared, Stage::Timing, None, reporter)?.remove(0);
    result.error.map_or(Ok(result.solutions), Err)
}

/// The stamps of every file that the times depend on.
fn stamps(problem: &Problem, inference: &TimeInference) -> Vec<Option<FileStamp>> {
    let helpers = problem.judging_helpers();
    let solutions = inference.solutions.iter().map(|timed| &timed.solution.source);
    let sources = solutions.chain(helpers.iter().map(|(_, source)| source));
    let programs = sources.flat_map(|source| source.files()).map(|file| FileStamp::of(file));
    let case_files = problem.cases.iter().flat_map(Group::cases).flat_map(Case::paths);
    programs.chain(case_files.map(FileStamp::of)).collect()
}

/// Keeps the timed runs out of the report.
struct ProgressOnly<'a>(&'a mut dyn Reporter);

impl Reporter for ProgressOnly<'_> {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::StageStarted { .. } | Event::StepFinished => self.0.report(event),
            _ => Ok(()),
        }
    }
}
