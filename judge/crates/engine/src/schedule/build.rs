//! From a source to a program that can be run, as a problem's solution or as a helper.

use std::path::PathBuf;
use std::sync::Mutex;

use base::error::{Error, Result};
use base::threads::{self, lock};
use model::{Event, Limits, Problem, Profile, Reporter, Source};

use super::{Engine, tell};
use crate::evaluate::Runnable;
use crate::toolchain::{BuildRequest, Builder, Built, Program, does_not_compile};

impl Engine<'_> {
    /// The limits that a solution runs under.
    pub fn limits_of(&self, problem: &Problem) -> Limits {
        match self.options.profile {
            Profile::Judged => problem.limits,
            Profile::Debug => problem.limits.for_debug(),
        }
    }

    pub fn solution_order(&self, problem: &Problem, source: &Source) -> BuildRequest {
        BuildRequest { profile: self.options.profile, ..self.helper_order(problem, source) }
    }

    pub fn helper_order(&self, problem: &Problem, source: &Source) -> BuildRequest {
        BuildRequest {
            source: source.clone(),
            profile: Profile::Judged,
            deadline: problem.limits.build_time,
        }
    }

    pub fn solution(&self, problem: &Problem, program: Program) -> Runnable {
        let secrets: Vec<PathBuf> =
            problem.secrets.iter().cloned().chain(self.cache.secrets()).collect();
        Runnable::solution(
            program,
            self.limits_of(problem),
            self.options.sandbox.then_some(&secrets),
        )
    }

    /// A helper that does not compile is the judge's trouble, and no verdict.
    pub fn helper(&self, problem: &Problem, source: &Source, built: Built) -> Result<Runnable> {
        let program = built.map_err(|errors| does_not_compile(source, &errors))?;
        // An empty script exits with 0, and so would approve of anything.
        if program.text().trim_ascii().is_empty() {
            return Err(
                Error::at(&source.path, "this helper is empty").help("write it, or remove it")
            );
        }
        Ok(Runnable::helper(program, problem.limits, self.options.sandbox))
    }

    pub fn build_one(&self, order: BuildRequest, reporter: &mut dyn Reporter) -> Result<Built> {
        self.build_all(&[order], reporter)?.pop().expect("one order gives one build")
    }

    /// Builds on all cores whatever is not in the cache. The results are in the order of `orders`.
    pub fn build_all(
        &self,
        orders: &[BuildRequest],
        reporter: &mut dyn Reporter,
    ) -> Result<Vec<Result<Built>>> {
        let builder = Builder::new(self.cache, self.options.jobs, self.options.sandbox)?;
        let cached = orders.iter().map(|order| Some(builder.cached(order).transpose()?.map(Ok)));
        let built: Vec<Option<Result<Built>>> = cached.collect();
        let missing: Vec<usize> =
            (0..orders.len()).filter(|&index| built[index].is_none()).collect();
        if !missing.is_empty() {
            tell(reporter, Event::Stage { activity: "Compiling", steps: missing.len() })?;
        }
        let shared = Mutex::new((built, reporter));
        threads::share(missing.len(), self.options.jobs, |turns| {
            while let Some(index) = turns.take().map(|turn| missing[turn]) {
                let program = builder.build(&orders[index], &|| self.is_stopped());
                let (built, reporter) = &mut *lock(&shared);
                built[index] = Some(program);
                tell(*reporter, Event::Step)?;
            }
            Ok(())
        })?;
        let built = std::mem::take(&mut lock(&shared).0);
        Ok(built.into_iter().flatten().collect())
    }
}

/// Tells what each build read, and its errors.
pub fn announce(
    orders: &[BuildRequest],
    built: &[Result<Built>],
    reporter: &mut dyn Reporter,
) -> Result<()> {
    for (order, built) in orders.iter().zip(built) {
        let (read, errors) = match built {
            Ok(Ok(program)) => (program.files_used(), ""),
            Ok(Err(errors)) => (None, errors.as_str()),
            Err(_) => continue,
        };
        tell(reporter, Event::Built { source: &order.source.path, read: read.as_deref(), errors })?;
    }
    Ok(())
}
