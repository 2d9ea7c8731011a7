//! The steps of a stress test, in order: build, search, shrink and save.

use std::sync::Mutex;
use std::time::SystemTime;

use base::error::Result;
use engine::toolchain::Compilation;
use engine::{Engine, schedule};
use model::{
    Event, InputCount, InputSize, Notice, Reporter, Request, SearchProgress, Seeding,
    StressOutcome, StressResult,
};

use super::inputs_seen::Example;
use super::options::StressOptions;
use super::programs::Sources;
use super::search::{self, SearchResult};
use super::session::StressTest;
use super::workers::StressWorkers;
use super::{saving, seeding, shrinking};

/// A fault of the solution is a result, and a fault of any other program is an error.
pub fn run(
    engine: &Engine<'_>,
    request: &Request,
    options: &StressOptions,
    reporter: &mut dyn Reporter,
) -> Result<StressResult> {
    let problem = &*request.problem;
    let sources = Sources::for_search(request, options)?;
    let reference = sources.reference(problem)?;
    let request =
        &Request { limits: schedule::limits_of(engine, request, reporter)?, ..request.clone() };
    let result = |outcome| StressResult {
        name: problem.name.clone(),
        target: problem.target.clone(),
        solution: sources.solution.path.clone(),
        reference: reference.clone(),
        search: SearchProgress::default(),
        inputs: InputCount::default(),
        seeding: Seeding::default(),
        outcome,
    };
    for warning in &request.warnings {
        reporter.emit(Event::ProblemWarning { problem: &problem.name, warning })?;
    }
    if reference == sources.solution.path {
        reporter.notice(Notice::TestedAgainstItself)?;
    }

    let pool = engine.pool(reporter)?;
    pool.prefer_fast_start();
    let built = sources.build(engine, request, options, reporter);
    engine.cache.trim();
    if engine.is_stopped() {
        return Ok(result(StressOutcome::Interrupted));
    }
    let programs = &match built? {
        Compilation::Succeeded(programs) => programs,
        Compilation::Failed(errors) => {
            return Ok(result(StressOutcome::DoesNotCompile(errors)));
        }
    };

    let workers = StressWorkers::new(engine, &pool, programs)?;
    let test = StressTest { options, engine, programs, workers, reporter: Mutex::new(reporter) };
    let SearchResult { progress, seen, found } = search::search(&test)?;
    let (outcome, seeding) = match found {
        Some(found) => {
            let found_at = SystemTime::now();
            let origin = Example::new(found.args, &found.failure.input);
            let verdict = found.failure.result.verdict;
            test.notice(Notice::ShrinkingStarted { run: progress.runs, verdict })?;
            let before = InputSize::of(&found.failure.input);
            let shrunk = shrinking::shrink(&test, Some(found.args), found.failure)?;
            let saved = saving::save(&test, shrunk, Some(found.args), before);
            (StressOutcome::Found(Box::new(saved)), seeding::of_failure(&test, origin, found_at))
        }
        None if engine.is_stopped() => {
            (StressOutcome::Interrupted, seeding::of_search(&test, &seen))
        }
        None => (StressOutcome::NothingFound, seeding::of_search(&test, &seen)),
    };
    let mut inputs = seen.count();
    // Runs that are made again after a brute's time-out count once, but may have had two inputs.
    inputs.different = inputs.different.min(progress.runs);
    match seeding {
        Seeding::Sound => {}
        Seeding::Ignored if inputs.different == 1 && progress.runs > 1 => {
            test.notice(Notice::GeneratorNeverVaries)?;
        }
        Seeding::Ignored => test.notice(Notice::GeneratorIgnoresSeed)?,
        Seeding::Unrepeatable => test.notice(Notice::GeneratorIsUnrepeatable)?,
    }
    Ok(StressResult { search: progress, inputs, seeding, ..result(outcome) })
}
