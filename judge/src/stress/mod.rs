//! Looks for an input on which a solution fails, makes it small, and saves it as a case.

mod programs;
mod race;
mod search;
mod shrinking;
mod worker;

use std::sync::Mutex;
use std::time::Duration;

use base::error::Result;
use base::threads::lock;
use engine::schedule::{self, Engine};
use layouts::{CaseStore, Contents};
use model::{
    Counterexample, Effort, Event, Extent, Problem, Reporter, SaveOutcome, Shrinking, Source,
    StressOutcome, StressResult,
};
use programs::{Programs, Sources};
use race::StressWorkers;
use worker::Failure;

/// What the user asked for.
#[derive(Clone, Debug)]
pub struct Plan {
    /// In place of the problem's own.
    pub generator: Option<Source>,
    /// In place of the problem's brute.
    pub against: Option<Source>,
    /// The generator's seed in the first run. It counts up from there.
    pub seed: u64,
    pub runs: Option<u64>,
    pub time: Option<Duration>,
    pub max_size: u32,
    pub shrink_unvalidated: bool,
}

impl Plan {
    /// For the search, and as much again for shrinking.
    fn budget(&self) -> Duration {
        self.time.unwrap_or(Duration::from_secs(30))
    }

    /// A number of runs, given alone, is made in full.
    fn search_time(&self) -> Duration {
        if self.time.is_none() && self.runs.is_some() { Duration::MAX } else { self.budget() }
    }
}

/// What the search and the shrinker share.
struct Test<'a, 'r> {
    plan: &'a Plan,
    engine: &'a Engine<'a>,
    programs: &'a Programs<'a>,
    workers: StressWorkers<'a>,
    reporter: Mutex<&'r mut dyn Reporter>,
}

impl Test<'_, '_> {
    fn tell(&self, event: Event<'_>) -> Result<()> {
        schedule::tell(*lock(&self.reporter), event)
    }
}

/// A fault of the solution is a result, and a fault of any other program is an error.
pub fn run(
    engine: &Engine<'_>,
    problem: &Problem,
    plan: &Plan,
    reporter: &mut dyn Reporter,
) -> Result<StressResult> {
    let sources = Sources::choose(problem, plan)?;
    let result = |effort, outcome| StressResult {
        name: problem.name.clone(),
        target: problem.target.clone(),
        solution: sources.solution.path.clone(),
        reference: sources.reference.clone(),
        effort,
        outcome,
    };
    for warning in &problem.warnings {
        schedule::tell(reporter, Event::Notice(warning))?;
    }
    if sources.reference == sources.solution.path {
        let notice = "the solution is held against itself, so no wrong answer can be found";
        schedule::tell(reporter, Event::Notice(notice))?;
    }
    let pool = engine.pool(reporter)?;
    pool.hurry();
    let built = sources.build(engine, problem, plan, reporter);
    engine.cache.trim();
    if engine.is_stopped() {
        return Ok(result(Effort::default(), StressOutcome::Interrupted));
    }
    let programs = match built? {
        Ok(programs) => programs,
        Err(errors) => return Ok(result(Effort::default(), StressOutcome::DoesNotCompile(errors))),
    };

    let workers = StressWorkers::new(engine, &pool, &programs)?;
    let test = Test { plan, engine, programs: &programs, workers, reporter: Mutex::new(reporter) };
    let (effort, found) = search::search(&test)?;
    let Some((origin, first)) = found else {
        let is_cut_short = engine.is_stopped();
        let outcome =
            if is_cut_short { StressOutcome::Interrupted } else { StressOutcome::NothingFound };
        return Ok(result(effort, outcome));
    };

    let before = Extent::of(&first.input);
    let notice = format!("run {} got {}; shrinking its input", effort.runs, first.result.verdict);
    test.tell(Event::Notice(&format!("{notice} (Ctrl-C keeps the best so far)")))?;
    let shrinking::Shrunk { mut failure, ending, is_edited } =
        shrinking::shrink(&test, origin, first)?;
    if ending != Shrinking::Interrupted {
        test.workers.alone(|worker, cancel| worker.add_answer(&mut failure, cancel));
        test.workers.alone(|worker, cancel| worker.add_transcript(&mut failure, cancel));
    }
    let is_unvalidated = is_edited && problem.validators.is_empty();
    let saved = save(&test, &failure, if is_unvalidated { "unvalidated" } else { "stress" });
    if let Ok(outcome) = &saved {
        failure.result.name.clone_from(&outcome.case().name);
    }
    let found = Counterexample {
        after: Extent::of(&failure.input),
        result: failure.result,
        origin,
        before,
        shrinking: ending,
        is_unvalidated,
        saved,
    };
    Ok(result(effort, StressOutcome::Found(Box::new(found))))
}

fn save(test: &Test<'_, '_>, failure: &Failure, name: &str) -> Result<SaveOutcome> {
    let (input, answer) = (Contents::Bytes(&failure.input), failure.answer.as_deref());
    let mut case_store = CaseStore::of(test.programs.problem)?;
    Ok(match case_store.add(name, input, answer.map(Contents::Bytes))? {
        SaveOutcome::Conflict(case)
            if test.workers.alone(|worker, _| worker.agrees(failure, &case)) =>
        {
            SaveOutcome::Duplicate(case)
        }
        outcome => outcome,
    })
}
