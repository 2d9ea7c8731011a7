//! The steps of `judge shrink`: judge a case that exists, find its failing test, and shrink that.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use base::error::{Context, Error, Result};
use base::{files, text};
use engine::evaluate::CaseOnDisk;
use engine::toolchain::Compilation;
use engine::{Engine, schedule};
use model::{
    AbortingTest, Event, FailingTest, Finding, InputSize, Mode, NotLocated, Notice, Reporter,
    Request, Role, ShrinkResult, StressProgress, Verdict,
};
use shrink::{Solution, WrongRun};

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
    if may_edit {
        let located = if is_wrong { locate(test, &whole, time)?.ok() } else { None };
        let first = located.and_then(|found| failure_alone(test, &found.standalone_input, &whole));
        let shrunk = shrinking::shrink(test, None, first.unwrap_or(whole))?;
        return Ok(Finding::Shrunk(Box::new(saving::save(test, shrunk, None, before))));
    }
    let result = Box::new(whole.result.clone());
    let reason = if is_wrong {
        match locate(test, &whole, time)? {
            Ok(found) => {
                let file = keep_in_cache(test, &found.standalone_input)?;
                return Ok(Finding::Test { result, test: Box::new(found), file });
            }
            Err(reason) => reason,
        }
    } else {
        match locate_abort(test, &whole, time)? {
            Ok(found) => {
                let file = keep_in_cache(test, &found.standalone_input)?;
                return Ok(Finding::Abort { result, test: Box::new(found), file });
            }
            Err(reason) => reason,
        }
    };
    Ok(Finding::WholeCase { result, reason })
}

fn keep_in_cache(test: &StressTest<'_, '_>, input: &[u8]) -> Result<PathBuf> {
    let folder = test.engine.cache.outputs_of(&test.programs.problem.path);
    let file = folder.join("failing-test.in");
    let written = std::fs::create_dir_all(&folder).and_then(|()| files::replace(&file, input));
    written.doing_to("write", &file)?;
    Ok(file)
}

/// Searches for the test that gives the first wrong line of `whole`, for at most `time`.
fn locate(
    test: &StressTest<'_, '_>,
    whole: &Failure,
    time: Duration,
) -> Result<Result<FailingTest, NotLocated>> {
    let mismatch = whole.result.evidence.as_ref().and_then(|evidence| evidence.mismatch.as_ref());
    let (Some(mismatch), Some(answer)) = (mismatch, &whole.answer) else {
        return Ok(Err(NotLocated::NoWrongLine));
    };
    let output = test.workers.run_alone(|worker, _| worker.output())?;
    let run = WrongRun {
        input: &whole.input,
        output: &output,
        answer,
        lines: [mismatch.output.line, mismatch.answer.line],
        spacing_only: mismatch.spacing_only,
        ignores_line_breaks: test.programs.rules.comparison.mode == Mode::Tokens,
    };
    // No part of the input, even doubled, has reason to print more than this.
    let max_output = 3 * output.len() + 4096;
    probing(test, whole, time, max_output, |solution| shrink::locate(&run, solution))
}

/// Searches for the test at which `whole` crashed or broke a limit, for at most `time`.
fn locate_abort(
    test: &StressTest<'_, '_>,
    whole: &Failure,
    time: Duration,
) -> Result<Result<AbortingTest, NotLocated>> {
    if test.programs.problem.task.is_interactive() {
        return Ok(Err(NotLocated::NeedsValidator));
    }
    let answer = whole.answer.as_deref().unwrap_or_default();
    let search = |solution: Solution<'_>| shrink::locate_abort(&whole.input, answer, solution);
    Ok(probing(test, whole, time, 0, search)?.and_then(|found| {
        // Tests that are only too slow together, or crash only after others, pass alone.
        let alone = Failure { input: found.standalone_input.clone(), ..whole.clone() };
        match test.workers.run_alone(|worker, cancel| worker.repeat(&alone, cancel)) {
            Ok(Some(failure)) if failure.result.verdict == whole.result.verdict => Ok(found),
            _ => Err(NotLocated::NeedsValidator),
        }
    }))
}

/// Lets `search` run the solution for `time`. Of a run that fails, it sees `max_output` bytes.
fn probing<Found>(
    test: &StressTest<'_, '_>,
    whole: &Failure,
    time: Duration,
    max_output: usize,
    search: impl FnOnce(Solution<'_>) -> Found,
) -> Result<Found> {
    let deadline = Instant::now() + time;
    let probe_time = (whole.result.usage.wall * PROBE_TIME_FACTOR).max(MIN_PROBE_TIME);
    test.workers.run_alone(|worker, is_stopped| {
        let mut error = None;
        let found = search(&mut |input| {
            let probe_deadline = deadline.min(Instant::now() + probe_time);
            let cancel = || is_stopped() || Instant::now() >= probe_deadline;
            let printed = worker.probe(input, max_output, &cancel);
            let printed = printed.map_err(|cause| error = Some(cause)).ok();
            if is_stopped() || Instant::now() >= deadline { None } else { printed }
        });
        error.map_or(Ok(found), Err::<_, Error>)
    })
}

/// The failure on one test's `input`, if the helpers allow it and it fails as the whole did.
fn failure_alone(test: &StressTest<'_, '_>, input: &[u8], whole: &Failure) -> Option<Failure> {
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
