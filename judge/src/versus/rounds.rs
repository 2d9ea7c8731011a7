//! Plays many rounds at once, and counts them in their order, so that the number of cores changes
//! neither the result nor where it stops.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use base::error::{Error, Result};
use base::threads::{self, lock};
use engine::Engine;
use engine::schedule::WORKERS_PER_JOB;
use model::{
    Event, Partition, Reporter, Round, RoundInputs, VersusEnding, VersusProgress, VersusSetup,
};
use runner::Pool;

use super::measure::{Method, RoundInput};
use super::options::VersusOptions;
use super::standings::Standings;
use super::worker::{Programs, VersusWorker};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The error that ended a comparison, and the round that it cut short.
pub struct FailedRound {
    pub round: Round,
    pub error: Error,
}

pub struct Played {
    pub rounds: Vec<Round>,
    pub ending: VersusEnding,
    pub failed: Option<FailedRound>,
}

pub struct Comparison<'a> {
    pub engine: &'a Engine<'a>,
    pub pool: &'a Pool,
    pub programs: &'a Programs<'a>,
    pub method: Method,
    pub setup: &'a VersusSetup,
    pub options: &'a VersusOptions,
}

struct Collector<'a> {
    setup: &'a VersusSetup,
    standings: Standings<'a>,
    /// These rounds finished before an earlier one. The keys are their places in this run.
    waiting: BTreeMap<usize, (Round, Result<()>)>,
    rounds: Vec<Round>,
    ending: Option<VersusEnding>,
    failed: Option<FailedRound>,
    reporter: &'a mut dyn Reporter,
    reported: Instant,
}

impl Comparison<'_> {
    pub fn play(&self, reporter: &mut dyn Reporter) -> Result<Played> {
        let Self { engine, pool, programs, setup, options, .. } = *self;
        let total = match setup.inputs {
            RoundInputs::EachCase { cases } => setup.runs.unwrap_or(cases),
            _ => options.most_rounds(),
        };
        let numbers = Vec::from_iter(options.partition.unwrap_or(Partition::WHOLE).rounds(total));
        let started = Instant::now();
        reporter.emit(Event::Versus(VersusProgress { setup, rounds: 0, lead: None }))?;
        let collector = Mutex::new(Collector::new(setup, reporter));
        let has_ended = AtomicBool::new(false);
        threads::run_in_parallel(numbers.len(), pool.jobs() * WORKERS_PER_JOB, |queue| {
            let worker = &mut VersusWorker::new(programs, pool, engine.cache.scratch()?)?;
            while let Some(place) = queue.take() {
                let is_late = || place > 0 && started.elapsed() >= options.most_time();
                let cancel = || has_ended.load(Relaxed) || engine.is_stopped() || is_late();
                let input = RoundInput::of_round(numbers[place], &setup.inputs);
                let mut round = self.unplayed(numbers[place], input);
                let outcome = self.method.play(worker, input, &mut round, &cancel);
                if cancel() {
                    break;
                }
                if !programs.shows_stderr {
                    let entries = round.matches.iter_mut().flatten();
                    entries.for_each(|entry| entry.stderr = String::new());
                }
                let mut collector = lock(&collector);
                collector.add(place, round, outcome)?;
                has_ended.store(collector.ending.is_some(), Relaxed);
            }
            Ok(())
        })?;

        let mut collector = lock(&collector);
        let ending = match collector.ending {
            Some(ending) => ending,
            None if collector.rounds.len() == numbers.len() => VersusEnding::AllRounds,
            None if engine.is_stopped() => VersusEnding::Interrupted,
            None => VersusEnding::OutOfTime,
        };
        let rounds = std::mem::take(&mut collector.rounds);
        Ok(Played { rounds, ending, failed: collector.failed.take() })
    }

    fn unplayed(&self, number: u64, input: RoundInput) -> Round {
        let mut round = Round { number, ..Round::default() };
        match input {
            RoundInput::Seed(args) => round.seed = Some(args.seed),
            RoundInput::Case(index) => round.case = Some(self.programs.cases[index].name.clone()),
            RoundInput::AllCases => {}
        }
        round
    }
}

impl<'a> Collector<'a> {
    fn new(setup: &'a VersusSetup, reporter: &'a mut dyn Reporter) -> Self {
        Self {
            setup,
            standings: Standings::new(setup),
            waiting: BTreeMap::new(),
            rounds: Vec::new(),
            ending: None,
            failed: None,
            reporter,
            reported: Instant::now(),
        }
    }

    fn add(&mut self, place: usize, round: Round, outcome: Result<()>) -> Result<()> {
        self.waiting.insert(place, (round, outcome));
        while self.ending.is_none()
            && let Some((round, outcome)) = self.waiting.remove(&self.rounds.len())
        {
            if let Err(error) = outcome {
                self.failed = Some(FailedRound { round, error });
                self.ending = Some(VersusEnding::Error);
                break;
            }
            self.standings.add(&round);
            self.rounds.push(round);
            if self.standings.is_decided() {
                self.ending = Some(VersusEnding::Decided);
            }
        }
        self.report_progress()
    }

    fn report_progress(&mut self) -> Result<()> {
        if self.rounds.is_empty() || self.reported.elapsed() < PROGRESS_INTERVAL {
            return Ok(());
        }
        self.reported = Instant::now();
        let order = self.standings.order();
        let lead = Some(&self.standings.difference(order[0], order[1]));
        let progress = VersusProgress { setup: self.setup, rounds: self.rounds.len(), lead };
        self.reporter.emit(Event::Versus(progress))
    }
}
