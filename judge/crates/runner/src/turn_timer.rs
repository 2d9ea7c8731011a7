//! Measures the two programs of a dialogue for its [`TurnClock`].

use std::time::{Duration, Instant};

use model::TurnLimits;

use crate::channel::{Channel, Traffic};
use crate::running::Running;
use crate::system::Meter;
use crate::turn_clock::{SAMPLE_INTERVAL, Sample, TurnClock};

pub struct TurnTimer {
    pub clock: TurnClock,
    /// Each program has a meter from its start to its end.
    solution: Option<Meter>,
    interactor: Option<Meter>,
    cpu: Duration,
    last_scan: Instant,
    /// The next sample covers the time since this mark.
    sampled_until: Mark,
    /// This mark was made just before the latest input was relayed.
    before_input: Mark,
}

#[derive(Clone, Copy)]
struct Mark {
    at: Instant,
    core_wait: Duration,
}

impl Mark {
    fn now(solution: Option<&Meter>) -> Self {
        Self { at: Instant::now(), core_wait: solution.map(Meter::core_wait).unwrap_or_default() }
    }

    /// The time since `earlier`, without the solution's waits for a core.
    fn since(self, earlier: Self) -> Duration {
        (self.at - earlier.at).saturating_sub(self.core_wait.saturating_sub(earlier.core_wait))
    }
}

impl TurnTimer {
    pub fn new(limits: TurnLimits) -> Self {
        Self {
            clock: TurnClock::new(limits),
            solution: None,
            interactor: None,
            cpu: Duration::ZERO,
            last_scan: Instant::now(),
            sampled_until: Mark::now(None),
            before_input: Mark::now(None),
        }
    }

    /// Whether the solution has started and not yet ended.
    pub fn is_measuring(&self) -> bool {
        self.solution.is_some()
    }

    /// Takes note of the programs' starts and ends, and reads the solution's CPU time. This comes
    /// before anything is relayed, since new input sets the solution going at once.
    pub fn follow(&mut self, solution: &Running<'_>, interactor: &Running<'_>) {
        if self.solution.is_none() || self.interactor.is_none() {
            // A wait for either program to be started is no part of a sample.
            self.sampled_until = Mark::now(self.solution.as_ref());
        }
        for (meter, program) in [(&mut self.solution, solution), (&mut self.interactor, interactor)]
        {
            if program.ending().is_some() {
                *meter = None;
            } else if meter.is_none() {
                *meter = program.meter();
            }
        }
        self.cpu = self.solution.as_mut().map_or(self.cpu, Meter::cpu);
    }

    /// This must be called just before the solution may be given input.
    pub fn expect_input(&mut self) {
        self.before_input = Mark::now(self.solution.as_ref());
    }

    pub fn note_traffic(&mut self, from_solution: Traffic, to_solution: Traffic) {
        if from_solution == Traffic::New {
            self.clock.note_reply(self.cpu);
        }
        if to_solution != Traffic::None {
            self.clock.note_input(self.cpu);
            self.sampled_until = self.before_input;
        }
    }

    /// Samples the programs, if it is time to. This too comes before relaying, which wakes them.
    pub fn sample(&mut self, from_solution: &Channel, to_solution: &Channel) {
        let (Some(solution), Some(interactor)) = (&mut self.solution, &mut self.interactor) else {
            return;
        };
        if self.last_scan.elapsed() < SAMPLE_INTERVAL {
            return;
        }
        solution.find_processes();
        interactor.find_processes();
        self.last_scan = Instant::now();
        let is_solution_asleep = solution.is_asleep();
        let is_interactor_asleep = interactor.is_asleep();
        let mark = Mark::now(Some(solution));
        let elapsed = mark.since(std::mem::replace(&mut self.sampled_until, mark));
        self.cpu = solution.cpu();
        // The pipes are looked at last, since a program writes before it falls asleep. It is not
        // to blame for a sleep that the judge has yet to end.
        let has_all_input = !to_solution.awaits_judge();
        self.clock.note_sample(Sample {
            elapsed,
            cpu: self.cpu,
            is_solution_asleep: is_solution_asleep && has_all_input && from_solution.is_delivered(),
            is_interactor_asleep: is_interactor_asleep && has_all_input,
        });
    }
}
