//! Runs every step of every problem, on as many workers as keep the runners busy.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock};

use base::error::Result;
use base::threads::{self, lock};
use model::{Case, CaseResult, Event, Place, ProblemResult, Reporter, SolutionResult, Verdict};
use runner::Pool;

use super::collect::{Collector, Done};
use super::exhibits::{self, Exhibits};
use super::kept::Keeper;
use super::prepare::{Job, Work};
use super::{Engine, tell};
use crate::evaluate::{Attempt, Trial, Worker};

/// One worker prepares its next case while another's runs, so that no runner waits for the judge.
pub const WORKERS_PER_JOB: usize = 2;

pub const ACTIVITY: &str = "Judging";

/// With more steps than this, the cost of starting programs begins to show.
const LONG_SERIES: usize = 500;

enum Step<'a> {
    Validate(&'a Work, &'a Case),
    Judge(&'a SolutionRun<'a>, usize),
}

/// A solution, and what its cases have shown so far.
struct SolutionRun<'a> {
    job: usize,
    index: usize,
    work: &'a Work,
    trial: Trial<'a>,
    result: &'a SolutionResult,
    /// With `--fail-fast`, the first case known to have an unexpected verdict.
    last_wanted: AtomicUsize,
    is_surely_slow: AtomicBool,
    /// The first case whose exchange with the interactor has been recorded.
    first_transcribed: AtomicUsize,
}

pub fn judge_all(
    engine: &Engine<'_>,
    pool: &Pool,
    jobs: &[Job],
    exhibits: Option<&Exhibits<'_>>,
    reporter: &mut dyn Reporter,
) -> Result<Vec<ProblemResult>> {
    let contenders: Vec<Vec<SolutionRun<'_>>> = jobs.iter().enumerate().map(contenders).collect();
    let mut steps = Vec::new();
    for (number, (job, contenders)) in jobs.iter().zip(&contenders).enumerate() {
        let Some(work) = &job.work else { continue };
        let inputs = work.cases.iter().filter(|_| !work.validators.is_empty());
        steps.extend(inputs.map(|case| (number, Step::Validate(work, case))));
        for contender in contenders {
            steps.extend((0..work.cases.len()).map(|case| (number, Step::Judge(contender, case))));
        }
    }
    tell(reporter, Event::Stage { activity: ACTIVITY, steps: steps.len() })?;

    let results = jobs.iter().map(|job| job.result.clone()).collect();
    let owners = steps.iter().map(|&(job, _)| job).collect();
    let collector =
        Mutex::new(Collector::new(results, owners, engine.options.fail_fast, reporter)?);
    let problems = jobs.iter().filter_map(|job| Some(&job.work.as_ref()?.problem));
    let floor = Scheduler {
        engine,
        exhibits,
        keeper: Keeper::new(engine.cache, problems),
        has_company: pool.jobs() > 1 && steps.len() > 1,
        quiet: RwLock::new(()),
    };
    if steps.len() > LONG_SERIES {
        pool.hurry();
    }
    threads::share(steps.len(), pool.jobs() * WORKERS_PER_JOB, |turns| {
        let mut worker = None;
        while let Some(turn) = turns.take() {
            let worker = match &mut worker {
                Some(worker) => worker,
                None => worker.insert(Worker::new(pool, engine.cache.scratch()?)?),
            };
            let done = floor.perform(worker, &steps[turn].1);
            lock(&collector)
                .accept(turn, done)
                .inspect_err(|_| engine.stop.store(true, Relaxed))?;
        }
        Ok(())
    })?;
    Ok(collector.into_inner().unwrap_or_else(PoisonError::into_inner).into_results())
}

fn contenders((number, job): (usize, &Job)) -> Vec<SolutionRun<'_>> {
    let Some(work) = &job.work else { return Vec::new() };
    let solutions = work.solutions.iter().zip(&job.result.solutions).enumerate();
    let contenders = solutions.filter_map(|(index, (solution, result))| {
        Some(SolutionRun {
            job: number,
            index,
            work,
            trial: work.trial(solution.as_ref()?),
            result,
            last_wanted: AtomicUsize::new(usize::MAX),
            is_surely_slow: AtomicBool::new(false),
            first_transcribed: AtomicUsize::new(usize::MAX),
        })
    });
    contenders.collect()
}

/// What the workers share.
struct Scheduler<'a> {
    engine: &'a Engine<'a>,
    exhibits: Option<&'a Exhibits<'a>>,
    keeper: Keeper<'a>,
    /// Whether two programs can run at once.
    has_company: bool,
    /// Every run holds this for reading, so whoever holds it for writing runs alone.
    quiet: RwLock<()>,
}

impl Scheduler<'_> {
    fn perform(&self, worker: &mut Worker<'_>, step: &Step<'_>) -> Done {
        match *step {
            Step::Judge(contender, case) => Done::Judged {
                solution: contender.index,
                result: self.judge(worker, contender, case),
            },
            Step::Validate(work, case) => {
                let _beside_others = self.quiet.read();
                let cancel = &|| self.engine.is_stopped();
                let validators = if cancel() { &[][..] } else { &work.validators };
                let refusal = worker.validate(&work.problem, validators, &case.input, cancel);
                Done::Validated { case: case.clone(), refusal }
            }
        }
    }

    fn judge(
        &self,
        worker: &mut Worker<'_>,
        contender: &SolutionRun<'_>,
        index: usize,
    ) -> CaseResult {
        let case = &contender.work.cases[index];
        let cancel = &|| self.engine.is_stopped() || contender.last_wanted.load(Relaxed) < index;
        let shows_accepted = self.exhibits.is_some() && index < exhibits::ACCEPTED;
        let trial = Trial { shows_accepted, ..contender.trial };
        let mut attempt = {
            let _beside_others = self.quiet.read();
            if cancel() {
                return CaseResult::new(&case.name, Verdict::Skipped, "was cancelled");
            }
            worker.judge(trial, case, cancel)
        };
        let note_if_slow = |attempt: &Attempt| {
            contender
                .is_surely_slow
                .fetch_or(attempt.result.verdict == Verdict::TimeLimit, Relaxed);
        };
        let is_in_doubt = || !contender.is_surely_slow.load(Relaxed) && !cancel();
        if !attempt.is_borderline {
            note_if_slow(&attempt);
        } else if self.has_company && is_in_doubt() {
            let _alone = self.quiet.write();
            if is_in_doubt() {
                attempt = worker.judge(trial, case, cancel);
                note_if_slow(&attempt);
            }
        }

        let mut result = attempt.result;
        let is_unexpected = contender.result.expectation.is_broken_by(result.verdict);
        if is_unexpected && self.engine.options.fail_fast {
            contender.last_wanted.fetch_min(index, Relaxed);
        }
        if let Some((exhibits, evidence)) = self.exhibits.zip(result.evidence.as_mut()) {
            let place = Place { problem: contender.job, solution: contender.index, case: index };
            exhibits.gather(worker, contender.work, place, evidence, is_unexpected);
        }
        if let Some(evidence) = result
            .evidence
            .as_mut()
            .filter(|_| is_unexpected || result.verdict == Verdict::Unchecked)
        {
            let (problem, solution) = (&contender.work.problem, &contender.result.path);
            evidence.kept = self.keeper.keep(worker, problem, solution, case, evidence.output.size);
        }
        // Only the first failure is shown in full, and recording one takes a second run.
        if is_unexpected && contender.first_transcribed.fetch_min(index, Relaxed) > index {
            let _beside_others = self.quiet.read();
            worker.transcribe(contender.trial, case, &mut result, cancel);
        }
        result
    }
}
