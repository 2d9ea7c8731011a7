//! The steps of `judge shrink`: judge a case that exists, find its failing test, and shrink that.

use std::io::Read;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use base::error::{Context, Error, Result};
use base::{files, text};
use engine::evaluate::CaseOnDisk;
use engine::toolchain::Compilation;
use engine::{Engine, schedule};
use model::{
    Doubt, Event, FailingTest, Finding, InputSize, Mode, Notice, Reporter, Request, Role,
    ShrinkResult, StressProgress, Verdict,
};
use shrink::WrongRun;

use super::options::StressOptions;
use super::programs::{Programs, Sources};
use super::saving;
use super::session::StressTest;
use super::shrinking;
use super::worker::{Failure, RunError};
use super::workers::StressWorkers;

/// A part of the input may make the solution loop, so it gets this many times the whole's time.
const PROBE_TIME_FACTOR: u32 = 8;
const MIN_PROBE_TIME: Duration = Duration::from_millis(500);

pub fn shrink_case(
    engine: &Engine<'_>,
    request: &Request,
    case: &CaseOnDisk,
    options: &StressOptions,
    reporter: &mut dyn Reporter,
) -> Result<ShrinkResult> {
    let problem = &*request.problem;
    let sources = Sources::for_given_case(request, options)?;
    let request =
        &Request { limits: schedule::limits_of(engine, request, reporter)?, ..request.clone() };
    if let Some(search) = request.case_search.clone() {
        reporter.notice(Notice::CasesFound(search))?;
    }
    for warning in &request.warnings {
        reporter.emit(Event::ProblemWarning { problem: &problem.name, warning })?;
    }
    let pool = engine.pool(reporter)?;
    pool.prefer_fast_start();
    let built = sources.build(engine, request, options, reporter);
    engine.cache.trim();
    let finding = if engine.is_stopped() {
        Finding::Interrupted
    } else {
        match built? {
            Compilation::Failed(errors) => Finding::DoesNotCompile(errors),
            Compilation::Succeeded(programs) => {
                let programs = &Programs { rules: case.rules.clone(), ..programs };
                let workers = StressWorkers::new(engine, &pool, programs)?;
                let reporter = Mutex::new(reporter);
                examine(&StressTest { options, engine, programs, workers, reporter }, case)?
            }
        }
    };
    Ok(ShrinkResult {
        name: problem.name.clone(),
        target: problem.target.clone(),
        solution: sources.solution.path,
        case: case.name.clone(),
        finding,
    })
}

fn examine(test: &StressTest<'_, '_>, case: &CaseOnDisk) -> Result<Finding> {
    let problem = test.programs.problem;
    let input = read(&case.input, problem.io.raw)?;
    let answer = case.answer.as_deref().map(|path| read(path, problem.io.raw)).transpose()?;
    let before = InputSize::of(&input);
    test.progress(StressProgress::Shrinking(before))?;
    let judged = test.workers.run_alone(|worker, cancel| worker.test_case(&input, answer, cancel));
    let mut whole = match judged {
        Ok(Some(failure)) => failure,
        Ok(None) => return Ok(Finding::Passes),
        Err(RunError::Cancelled) => return Ok(Finding::Interrupted),
        Err(RunError::BruteTimedOut(error)) => return Err(error.help("--time gives it longer")),
        Err(RunError::Helper(error)) => return Err(error),
    };
    whole.result.name.clone_from(&case.name);

    let is_wrong =
        matches!(whole.result.verdict, Verdict::WrongAnswer | Verdict::PresentationError);
    let can_judge_edits = !is_wrong
        || test.programs.helpers.get(Role::Brute).is_some()
        || !test.programs.needs_answers;
    let may_edit = can_judge_edits && shrinking::validation(test).is_some();
    let time = test.options.budget() / if may_edit { 3 } else { 1 };
    let located = if is_wrong { locate(test, &whole, time)? } else { Err(Doubt::NeedsValidator) };
    if may_edit {
        let first = located.ok().and_then(|found| failure_alone(test, &found, &whole));
        let shrunk = shrinking::shrink(test, None, first.unwrap_or(whole))?;
        return Ok(Finding::Shrunk(Box::new(saving::save(test, shrunk, None, before))));
    }
    let result = Box::new(whole.result);
    Ok(match located {
        Ok(found) => {
            let folder = test.engine.cache.outputs_of(&problem.path);
            let file = folder.join("failing-test.in");
            std::fs::create_dir_all(&folder)
                .and_then(|()| files::replace(&file, &found.standalone_input))
                .doing_to("write", &file)?;
            Finding::Test { result, test: Box::new(found), file }
        }
        Err(doubt) => Finding::WholeCase { result, doubt },
    })
}

/// Searches for the test that gives the first wrong line of `whole`, for at most `time`.
fn locate(
    test: &StressTest<'_, '_>,
    whole: &Failure,
    time: Duration,
) -> Result<Result<FailingTest, Doubt>> {
    let mismatch = whole.result.evidence.as_ref().and_then(|evidence| evidence.mismatch.as_ref());
    let (Some(mismatch), Some(answer)) = (mismatch, &whole.answer) else {
        return Ok(Err(Doubt::NoWrongLine));
    };
    let deadline = Instant::now() + time;
    let probe_time = (whole.result.usage.wall * PROBE_TIME_FACTOR).max(MIN_PROBE_TIME);
    test.workers.run_alone(|worker, is_stopped| {
        let output = worker.output()?;
        let run = WrongRun {
            input: &whole.input,
            output: &output,
            answer,
            lines: [mismatch.output.line, mismatch.answer.line],
            spacing_only: mismatch.spacing_only,
            ignores_line_breaks: test.programs.rules.comparison.mode == Mode::Tokens,
        };
        let mut error = None;
        let found = shrink::locate(&run, &mut |input| {
            let probe_deadline = deadline.min(Instant::now() + probe_time);
            let cancel = || is_stopped() || Instant::now() >= probe_deadline;
            // No part of the input, even doubled, has reason to print more than this.
            let printed = worker.probe(input, 3 * output.len() + 4096, &cancel);
            let printed = printed.map_err(|cause| error = Some(cause)).ok();
            if is_stopped() || Instant::now() >= deadline { None } else { printed }
        });
        error.map_or(Ok(found), Err::<_, Error>)
    })
}

/// The failure on the test alone, if the helpers allow that input and it fails as the whole did.
fn failure_alone(
    test: &StressTest<'_, '_>,
    found: &FailingTest,
    whole: &Failure,
) -> Option<Failure> {
    let input = &found.standalone_input;
    let failure =
        test.workers.run_alone(|worker, cancel| worker.test_input(input, cancel)).ok()??;
    (failure.result.verdict == whole.result.verdict).then_some(failure)
}

fn read(path: &Path, raw: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = text::open_case_file(path, raw).and_then(|mut file| file.read_to_end(&mut bytes));
    read.doing_to("read", path)?;
    Ok(bytes)
}
