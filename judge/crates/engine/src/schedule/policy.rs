//! The scheduler's rules for running a case again and for stopping a solution. They do no work.

use model::{Expectation, Verdict};

#[derive(Clone, Copy)]
pub struct Policy {
    pub fail_fast: bool,
    /// Whether two programs can run at once, and so slow each other down.
    pub runs_in_parallel: bool,
}

/// What the cases of one solution have shown so far. They finish in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// The lowest index of a case with a verdict that the solution should not get.
    first_unexpected: Option<usize>,
    /// The solution has had a TLE that no other program can have caused.
    is_known_slow: bool,
}

/// One finished run of a case.
#[derive(Clone, Copy)]
pub struct CaseRun {
    pub case: usize,
    pub verdict: Verdict,
    /// The verdict is a TLE that a busy machine could have caused.
    pub is_borderline_tle: bool,
    pub ran_alone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The verdict is in doubt, so the case runs again with nothing else running.
    RerunAlone,
    Keep,
    /// The verdict stands, and no earlier case is known to have an unexpected one.
    KeepAsFirstFailure,
}

impl Policy {
    /// Whether the result of `case` can still matter.
    pub fn wants(self, history: History, case: usize) -> bool {
        !self.fail_fast || history.first_unexpected.is_none_or(|first| case <= first)
    }

    /// What to do with `run`, and the solution's history once that is done.
    pub fn decide(
        self,
        expectation: Expectation,
        history: History,
        run: CaseRun,
    ) -> (Decision, History) {
        let is_uncertain = run.is_borderline_tle && self.runs_in_parallel && !run.ran_alone;
        // Each rerun stops all other work, so a solution that is known to be slow gets no more.
        if is_uncertain && !history.is_known_slow && self.wants(history, run.case) {
            return (Decision::RerunAlone, history);
        }
        let mut history = history;
        history.is_known_slow |= run.verdict == Verdict::TimeLimit && !is_uncertain;
        let is_earliest = history.first_unexpected.is_none_or(|first| run.case < first);
        if expectation.is_broken_by(run.verdict) && is_earliest {
            history.first_unexpected = Some(run.case);
            return (Decision::KeepAsFirstFailure, history);
        }
        (Decision::Keep, history)
    }
}

#[cfg(test)]
mod tests {
    use model::Verdict::*;

    use super::Decision::*;
    use super::*;

    const PARALLEL: Policy = Policy { fail_fast: false, runs_in_parallel: true };
    const FAIL_FAST: Policy = Policy { fail_fast: true, ..PARALLEL };

    fn clear(case: usize, verdict: Verdict) -> CaseRun {
        CaseRun { case, verdict, is_borderline_tle: false, ran_alone: false }
    }

    fn borderline(case: usize) -> CaseRun {
        CaseRun { is_borderline_tle: true, ..clear(case, TimeLimit) }
    }

    fn alone(run: CaseRun) -> CaseRun {
        CaseRun { ran_alone: true, ..run }
    }

    fn replay(
        policy: Policy,
        expectation: Expectation,
        runs: &[CaseRun],
    ) -> (Vec<Decision>, History) {
        let mut history = History::default();
        let mut decisions = Vec::new();
        for &run in runs {
            let decision;
            (decision, history) = policy.decide(expectation, history, run);
            decisions.push(decision);
        }
        (decisions, history)
    }

    fn decisions(policy: Policy, runs: &[CaseRun]) -> Vec<Decision> {
        replay(policy, Expectation::ACCEPTED, runs).0
    }

    #[test]
    fn a_borderline_time_out_counts_for_nothing_until_it_has_run_alone() {
        let (decisions, history) = replay(FAIL_FAST, Expectation::ACCEPTED, &[borderline(0)]);
        assert_eq!((decisions, history), (vec![RerunAlone], History::default()));
    }

    #[test]
    fn nothing_is_run_again_when_programs_run_one_at_a_time() {
        let serial = Policy { runs_in_parallel: false, ..PARALLEL };
        assert_eq!(decisions(serial, &[borderline(0)]), [KeepAsFirstFailure]);
    }

    #[test]
    fn a_confirmed_time_out_spares_the_later_reruns() {
        let runs = [borderline(0), alone(borderline(0)), borderline(1)];
        assert_eq!(decisions(PARALLEL, &runs), [RerunAlone, KeepAsFirstFailure, Keep]);
        let runs = [clear(0, TimeLimit), borderline(1)];
        assert_eq!(decisions(PARALLEL, &runs), [KeepAsFirstFailure, Keep]);
    }

    #[test]
    fn a_rerun_that_passes_leaves_the_next_time_out_in_doubt() {
        let runs = [borderline(0), alone(clear(0, Accepted)), borderline(1)];
        assert_eq!(decisions(PARALLEL, &runs), [RerunAlone, Keep, RerunAlone]);
    }

    #[test]
    fn the_first_failure_is_the_lowest_case_whatever_order_they_finish_in() {
        let runs = [clear(5, WrongAnswer), clear(7, RuntimeError), clear(2, WrongAnswer)];
        assert_eq!(decisions(PARALLEL, &runs), [KeepAsFirstFailure, Keep, KeepAsFirstFailure]);
    }

    #[test]
    fn only_fail_fast_gives_up_cases_and_only_those_after_the_failure() {
        let (_, history) = replay(FAIL_FAST, Expectation::ACCEPTED, &[clear(3, WrongAnswer)]);
        assert_eq!([2, 3, 4].map(|case| FAIL_FAST.wants(history, case)), [true, true, false]);
        assert!(PARALLEL.wants(history, 4));
    }

    #[test]
    fn a_case_that_is_given_up_is_not_run_again_and_proves_no_slowness() {
        let runs = [clear(3, WrongAnswer), borderline(4), borderline(2)];
        assert_eq!(decisions(FAIL_FAST, &runs), [KeepAsFirstFailure, Keep, RerunAlone]);
    }

    #[test]
    fn a_failure_that_is_expected_stops_nothing() {
        let wrong =
            Expectation::FOLDERS.into_iter().find(|it| it.folder == "wrong_answer").unwrap();
        let (decisions, history) = replay(FAIL_FAST, wrong, &[clear(0, WrongAnswer)]);
        assert_eq!(decisions, [Keep]);
        assert!(FAIL_FAST.wants(history, 1));
    }
}
