//! Many cases on many cores, reported in a stable order.

mod build;
mod cases;
mod collect;
mod exhibits;
mod kept;
mod prepare;
mod timing;
mod wanted;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base::error::{Context, Error, Result};
pub use cases::WORKERS_PER_JOB;
use exhibits::Exhibits;
use model::{Event, Problem, ProblemResult, Profile, Reporter};
use runner::{Pool, Protections};

use crate::toolchain::Cache;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub jobs: usize,
    pub profile: Profile,
    pub sandbox: bool,
    /// Each solution stops at its first case with a verdict that it should not get.
    pub fail_fast: bool,
    /// Inputs are validated, and the alternatives judged too.
    pub verify: bool,
    /// Cases get the excerpts, transcripts and pictures that an HTML report shows.
    pub exhibits: bool,
}

/// A problem to judge, or the name of one that could not be loaded and why.
pub type Loaded = Result<Problem, (String, Error)>;

/// Where the work is done, and whether it is still wanted.
pub struct Engine<'a> {
    pub cache: &'a Cache,
    pub options: Options,
    /// Set from any thread to end the work early. Cases that were cut short are SKIPPED.
    pub stop: Arc<AtomicBool>,
}

impl<'a> Engine<'a> {
    pub fn new(cache: &'a Cache, options: Options) -> Self {
        Self { cache, options, stop: Arc::default() }
    }

    /// An engine that stops when this one does.
    pub fn with(&self, options: Options) -> Self {
        Self { cache: self.cache, options, stop: Arc::clone(&self.stop) }
    }

    /// Builds and judges `problems`. One that is broken has that in its result, and stops no other.
    pub fn run(
        &self,
        problems: Vec<Loaded>,
        reporter: &mut dyn Reporter,
    ) -> Result<Vec<ProblemResult>> {
        let pool = self.pool(reporter)?;
        let problems =
            problems.into_iter().map(|problem| self.introduce(problem?, reporter)).collect();
        let jobs = prepare::prepare(self, problems, reporter)?;
        let exhibits = self.options.exhibits.then(|| Exhibits::new(self));
        let results = cases::judge_all(self, &pool, &jobs, exhibits.as_ref(), reporter).and_then(
            |mut results| {
                if let Some(exhibits) = exhibits {
                    exhibits.complete(&pool, &jobs, &mut results, reporter)?;
                }
                Ok(results)
            },
        );
        self.cache.trim();
        let results = results?;
        tell(reporter, Event::Finished(&results))?;
        Ok(results)
    }

    /// Settles what the problem leaves open, and says what was chosen.
    fn introduce(&self, mut problem: Problem, reporter: &mut dyn Reporter) -> Loaded {
        let name = problem.name.clone();
        let is_borrowed = problem.solution_is_borrowed && !self.options.verify;
        if let Some(source) = problem.solution.as_ref().ok().filter(|_| is_borrowed) {
            let path = base::paths::shown(&source.path);
            let notice = format!("judging the problem's own {path}; --solution FILE judges yours");
            tell(reporter, Event::Notice(&notice)).map_err(|error| (name.clone(), error))?;
        }
        if problem.cases.is_ok() && (problem.solution.is_ok() || problem.solution_is_borrowed) {
            self.settle_time_limit(&mut problem, reporter).map_err(|error| (name, error))?;
        }
        Ok(problem)
    }

    /// Runners for solutions and helpers. Says what they cannot guard against, or will not measure.
    pub fn pool(&self, reporter: &mut dyn Reporter) -> Result<Pool> {
        let pool = Pool::new(self.options.jobs, self.options.sandbox)?;
        pool.warm_up();
        let mut notice = |text| tell(reporter, Event::Notice(text));
        if self.options.profile == Profile::Debug {
            notice(
                "this is a debug build: its times and memory do not count, and its limits are raised",
            )?;
        }
        if self.options.sandbox {
            match Protections::detect() {
                Protections { files: true, calls: true, .. } => {}
                Protections { files: true, .. } => {
                    notice("this system has no seccomp, so the sandbox does not stop the network")?;
                }
                Protections { calls: true, .. } => {
                    notice("this system has no Landlock, so the sandbox does not protect files")?;
                }
                _ => notice("this system has no sandbox, so programs can do all that you can")?,
            }
        }
        Ok(pool)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

pub fn tell(reporter: &mut dyn Reporter, event: Event<'_>) -> Result<()> {
    reporter.report(event).doing("write the report")
}
