//! Finds the time limit of a problem that states none, by timing the solutions that come with it.

use std::io;
use std::time::Duration;

use base::error::{Error, Result};
use model::{
    Event, Expectation, Inference, Limits, Problem, Profile, Reporter, Seconds, Solution, Verdict,
};
use runner::Pool;
use runner::files::Stamp;

use super::{Engine, Options, cases, prepare, tell};
use crate::toolchain;

/// The limit under which accepted solutions are timed.
const PATIENCE: Duration = Duration::from_secs(30);

/// Other solutions may well never end, so they get this many times what the accepted ones need.
const LEEWAY: u32 = 4;

impl Engine<'_> {
    /// Gives `problem` its time limit, if that is still to be inferred. The measurement is kept
    /// until a file changes, or until the next `verify`.
    pub fn settle_time_limit(
        &self,
        problem: &mut Problem,
        reporter: &mut dyn Reporter,
    ) -> Result<()> {
        let Some(mut inference) = problem.inference.take() else { return Ok(()) };
        inference.solutions.retain(|it| toolchain::missing_tool(&it.source.language).is_none());
        let key = toolchain::key_of(&(format!("{inference:?}"), stamps(problem, &inference)));
        let slowest = match self.cache.read_record(&key).filter(|_| !self.options.verify) {
            Some(known) => known,
            None => {
                let measured = self.measure(problem, &inference, reporter)?;
                if !self.is_stopped() {
                    self.cache.write_record(&key, &measured)?;
                }
                measured
            }
        };
        problem.limits.time = inference.limit_for(slowest);
        let (limit, slowest) = (Seconds(problem.limits.time), Seconds(slowest));
        let notice = format!(
            "{} states no time limit, so it is {limit}: {} times the {slowest} that its own \
             solutions need, rounded up",
            problem.name, inference.factor
        );
        tell(reporter, Event::Notice(&notice))
    }

    fn measure(
        &self,
        problem: &Problem,
        inference: &Inference,
        reporter: &mut dyn Reporter,
    ) -> Result<Duration> {
        let (accepted, others): (Vec<_>, Vec<_>) = (inference.solutions.iter().cloned())
            .partition(|solution| solution.expectation == Expectation::ACCEPTED);
        let options =
            Options { profile: Profile::Judged, fail_fast: true, verify: true, ..self.options };
        let engine = self.with(options);
        let pool = Pool::new(options.jobs, options.sandbox)?;
        let mut slowest_of = |solutions: Vec<Solution>, time: Duration| -> Result<_> {
            if solutions.is_empty() {
                return Ok(None);
            }
            let trial = Problem {
                limits: Limits { time, ..problem.limits },
                solution_is_borrowed: true,
                alternatives: Ok(solutions),
                validators: Vec::new(),
                cases: Ok(inference.cases.clone()),
                ..problem.clone()
            };
            let progress = &mut ProgressOnly(reporter);
            let jobs = prepare::prepare(&engine, vec![Ok(trial)], progress)?;
            let result = cases::judge_all(&engine, &pool, &jobs, None, progress)?.remove(0);
            let runs = result.solutions.iter().flat_map(|solution| &solution.cases);
            let ended =
                runs.filter(|run| !matches!(run.verdict, Verdict::TimeLimit | Verdict::Skipped));
            result.error.clone().map_or(Ok(ended.map(|run| run.usage.cpu).max()), Err)
        };
        let slowest = slowest_of(accepted, PATIENCE)?.ok_or_else(|| {
            let fault = "it states no time limit, and has no accepted solution that can be timed";
            Error::at(&problem.path, fault).help("give one with --time-limit")
        })?;
        let others = slowest_of(others, inference.limit_for(slowest) * LEEWAY)?;
        Ok(slowest.max(others.unwrap_or_default()))
    }
}

/// Of every file that the times depend on.
fn stamps(problem: &Problem, inference: &Inference) -> Vec<Option<Stamp>> {
    let sources = inference.solutions.iter().map(|solution| &solution.source);
    let programs = sources.chain(&problem.interactor).flat_map(|source| source.files());
    let inputs = inference.cases.iter().map(|case| &case.input);
    programs.chain(inputs).map(|file| Stamp::of(file)).collect()
}

/// Keeps the timed runs out of the report.
struct ProgressOnly<'a>(&'a mut dyn Reporter);

impl Reporter for ProgressOnly<'_> {
    fn report(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Stage { activity: cases::ACTIVITY, steps } => {
                self.0.report(Event::Stage { activity: "Timing", steps })
            }
            Event::Stage { .. } | Event::Step => self.0.report(event),
            _ => Ok(()),
        }
    }
}
