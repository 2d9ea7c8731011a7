//! Times each turn of a solution in a dialogue. It is told what happens, and looks at nothing.
//!
//! A turn starts when the interactor first writes after a reply, or with the solution itself. It
//! ends with the solution's last output before the next turn. The solution is charged its CPU time
//! in the turn, and its sleep since the interactor last wrote. Earlier sleep may have been a wait
//! for that input. Once it has begun to reply, it is charged only while the interactor waits.

use std::time::Duration;

use model::{Turn, TurnLimits};

/// The programs are sampled this often.
pub const SAMPLE_INTERVAL: Duration = Duration::from_millis(5);

/// One sample stands for at most this long, since the judge may have been suspended.
const LONGEST_SAMPLE: Duration = Duration::from_millis(200);

/// A solution that may be waiting for an interactor that sleeps is given up this long after its
/// limit.
const PATIENCE: Duration = Duration::from_secs(2);

/// How the two programs stood at one moment.
#[derive(Clone, Copy)]
pub struct Sample {
    /// The time since the last sample, or since the interactor last wrote if that is later. It
    /// leaves out the solution's finished waits for a core.
    pub elapsed: Duration,
    /// The solution's CPU time since it started.
    pub cpu: Duration,
    pub is_solution_asleep: bool,
    pub is_interactor_asleep: bool,
}

/// A turn for which the solution was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun {
    pub turn: Turn,
    pub limit: Duration,
    pub kind: OverrunKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverrunKind {
    LateReply,
    StillComputing,
    /// The solution and the interactor were both asleep.
    Deadlock,
}

#[derive(Default)]
pub struct TurnClock {
    limits: TurnLimits,
    finished_turns: usize,
    has_replied: bool,
    cpu_at_start: Duration,
    /// These two count from the moment when the interactor last wrote.
    sleep: Duration,
    kept_interactor_waiting: Duration,
    cpu_at_sample: Duration,
    pub slowest: Option<Turn>,
    pub overrun: Option<Overrun>,
}

impl TurnClock {
    pub fn new(limits: TurnLimits) -> Self {
        Self { limits, ..Self::default() }
    }

    /// The solution, which has used this much `cpu`, has been given input.
    pub fn note_input(&mut self, cpu: Duration) {
        if std::mem::take(&mut self.has_replied) {
            self.finished_turns += 1;
            self.cpu_at_start = cpu;
        }
        self.sleep = Duration::ZERO;
        self.kept_interactor_waiting = Duration::ZERO;
        self.cpu_at_sample = cpu;
    }

    /// The solution has written a reply, or a part of one.
    pub fn note_reply(&mut self, cpu: Duration) {
        self.has_replied = true;
        let turn = self.turn_so_far(cpu);
        self.slowest = self.limits.slower(self.slowest, Some(turn));
        if self.limit().is_some_and(|limit| turn.time > limit) {
            self.stop(turn, OverrunKind::LateReply);
        }
    }

    pub fn note_sample(&mut self, sample: Sample) {
        let Sample { elapsed, cpu, is_solution_asleep, is_interactor_asleep } = sample;
        let computed = cpu.saturating_sub(std::mem::replace(&mut self.cpu_at_sample, cpu));
        let slept = if is_solution_asleep {
            elapsed.saturating_sub(computed).min(LONGEST_SAMPLE)
        } else {
            Duration::ZERO
        };
        if self.has_replied && !is_interactor_asleep {
            self.cpu_at_start += computed;
        } else {
            self.sleep += slept;
        }
        if is_interactor_asleep {
            self.kept_interactor_waiting += computed + slept;
        }

        let Some(limit) = self.limit() else { return };
        // Running on past the limit lets a near miss show its real time.
        let is_far_over = !self.has_replied && cpu - self.cpu_at_start > limit * 3 / 2;
        let is_given_up = self.kept_interactor_waiting > limit + PATIENCE;
        if is_given_up && is_solution_asleep {
            self.stop(self.turn_so_far(cpu), OverrunKind::Deadlock);
        } else if is_given_up || is_far_over {
            self.stop(self.turn_so_far(cpu), OverrunKind::StillComputing);
        }
    }

    fn limit(&self) -> Option<Duration> {
        self.limits.of_turn(self.finished_turns + 1)
    }

    fn turn_so_far(&self, cpu: Duration) -> Turn {
        Turn { time: cpu - self.cpu_at_start + self.sleep, number: self.finished_turns + 1 }
    }

    fn stop(&mut self, turn: Turn, kind: OverrunKind) {
        self.slowest = self.limits.slower(self.slowest, Some(turn));
        self.overrun = self.overrun.or(self.limit().map(|limit| Overrun { turn, limit, kind }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    fn clock() -> TurnClock {
        TurnClock::new(TurnLimits { first: Some(ms(1000)), later: Some(ms(50)) })
    }

    /// The solution sleeps for `time`, having used `cpu`, while the interactor sleeps too.
    fn sleep(clock: &mut TurnClock, cpu: u64, time: u64) {
        for _ in 0..time / 5 {
            let (elapsed, cpu) = (ms(5), ms(cpu));
            let sample =
                Sample { elapsed, cpu, is_solution_asleep: true, is_interactor_asleep: true };
            clock.note_sample(sample);
        }
    }

    #[test]
    fn the_first_turn_includes_the_start_and_has_its_own_limit() {
        let mut clock = clock();
        clock.note_input(ms(300));
        clock.note_reply(ms(900));
        assert_eq!((clock.slowest, clock.overrun), (Some(Turn { time: ms(900), number: 1 }), None));
        clock.note_input(ms(900));
        clock.note_reply(ms(951));
        assert_eq!(clock.overrun.unwrap().turn, Turn { time: ms(51), number: 2 });
    }

    #[test]
    fn a_turn_lasts_until_its_last_output_and_no_longer() {
        let mut clock = clock();
        clock.note_reply(ms(1));
        clock.note_input(ms(5000));
        clock.note_reply(ms(5001));
        sleep(&mut clock, 5001, 30);
        clock.note_reply(ms(5011));
        assert_eq!((clock.slowest, clock.overrun), (Some(Turn { time: ms(40), number: 2 }), None));
    }

    #[test]
    fn sleep_is_forgiven_if_more_input_ends_it_and_computing_is_not() {
        let mut clock = clock();
        clock.note_input(ms(0));
        sleep(&mut clock, 20, 2000);
        clock.note_input(ms(20));
        clock.note_reply(ms(30));
        assert_eq!((clock.slowest, clock.overrun), (Some(Turn { time: ms(30), number: 1 }), None));
    }

    #[test]
    fn output_that_runs_ahead_of_a_busy_interactor_is_not_late() {
        let mut clock = clock();
        clock.note_reply(ms(3));
        let (elapsed, cpu) = (ms(9000), ms(4000));
        clock.note_sample(Sample {
            elapsed,
            cpu,
            is_solution_asleep: false,
            is_interactor_asleep: false,
        });
        clock.note_reply(cpu);
        assert_eq!(clock.overrun, None);
    }

    #[test]
    fn a_wait_for_a_core_is_not_charged() {
        let mut clock = clock();
        let (elapsed, cpu) = (ms(9000), ms(2));
        clock.note_sample(Sample {
            elapsed,
            cpu,
            is_solution_asleep: false,
            is_interactor_asleep: true,
        });
        clock.note_reply(ms(3));
        assert_eq!((clock.slowest, clock.overrun), (Some(Turn { time: ms(3), number: 1 }), None));
    }
}
