//! Looks for an input on which a solution fails, makes it small, and saves it as a case.

mod desk;
mod programs;
mod race;
mod search;
mod shrink;

use std::io::Read;
use std::sync::Mutex;
use std::time::Duration;

use crate::error::Result;
use crate::evaluate::open_case_file;
use crate::model::{
    Case, Counterexample, Effort, Event, Extent, Problem, Reporter, Saved, Shrinking, Source,
    StressOutcome, StressResult,
};
use crate::scaffold;
use crate::schedule::{self, Engine};
use crate::threads::lock;
use desk::Failure;
use programs::{Programs, Sources};
use race::Crew;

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
    crew: Crew<'a>,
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

    let crew = Crew::new(engine, &pool, &programs)?;
    let test = Test { plan, engine, programs: &programs, crew, reporter: Mutex::new(reporter) };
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
    let shrink::Shrunk { mut failure, ending, is_edited } = shrink::shrink(&test, origin, first)?;
    if ending != Shrinking::Interrupted {
        test.crew.alone(|desk, cancel| desk.add_answer(&mut failure, cancel));
        test.crew.alone(|desk, cancel| desk.add_transcript(&mut failure, cancel));
    }
    let is_unvalidated = is_edited && problem.validators.is_empty();
    let saved = save(problem, &failure, if is_unvalidated { "unvalidated" } else { "stress" });
    if let Saved::New(case) | Saved::Already(case) = &saved {
        failure.result.name.clone_from(&case.name);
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

fn save(problem: &Problem, Failure { input, answer, .. }: &Failure, name: &str) -> Saved {
    let holds = |path: &std::path::Path, wanted: &[u8]| {
        let mut text = Vec::new();
        let file = open_case_file(path, problem.io.raw);
        let read = file.and_then(|file| file.take(wanted.len() as u64 + 1).read_to_end(&mut text));
        read.is_ok() && text == wanted
    };
    let is_the_same = |case: &&Case| {
        let has_answer = |answer| case.answer.as_ref().is_some_and(|path| holds(path, answer));
        holds(&case.input, input) && answer.as_deref().is_none_or(has_answer)
    };
    match problem.cases.iter().flatten().find(is_the_same) {
        Some(case) => Saved::Already(case.clone()),
        None => (problem.case_folder.clone())
            .and_then(|folder| scaffold::save_case(&folder, name, input, answer.as_deref()))
            .map_or_else(Saved::Failed, Saved::New),
    }
}
