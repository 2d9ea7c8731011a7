//! Which cases to show in detail, when there is no room for all.

use crate::results::{CaseId, CaseResult, ProblemResult};
use crate::verdict::Verdict;

/// The kinds of case, from the most to the least worth showing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Unexpected,
    /// The case failed as it should, or was not checked.
    NotAccepted,
    Accepted,
}

/// The cases that ran, with all unexpected failures first. The solutions take turns, so that one
/// with a thousand failures does not crowd out the only failure of another.
pub fn cases_by_priority(results: &[ProblemResult]) -> Vec<CaseId> {
    let mut ranked = Vec::new();
    for (problem, result) in results.iter().enumerate() {
        for (solution, result) in result.solutions.iter().enumerate() {
            let mut turns = [0_usize; 3];
            for (case, &CaseResult { verdict, .. }) in result.cases.iter().enumerate() {
                let kind = match verdict {
                    Verdict::Skipped => continue,
                    _ if result.expectation.is_broken_by(verdict) => Kind::Unexpected,
                    Verdict::Accepted => Kind::Accepted,
                    _ => Kind::NotAccepted,
                };
                let turn = &mut turns[kind as usize];
                *turn += 1;
                let can_wait = kind != Kind::Unexpected;
                ranked.push((can_wait, *turn, kind, CaseId { problem, solution, case }));
            }
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(.., id)| id).collect()
}

#[cfg(test)]
mod tests {
    use Verdict::*;

    use super::*;
    use crate::{Expectation, SolutionResult};

    #[test]
    fn failures_come_first_and_solutions_take_turns() {
        let problem = |verdicts: &[Verdict]| ProblemResult {
            solutions: vec![SolutionResult {
                cases: verdicts.iter().map(|&verdict| CaseResult::new("", verdict, "")).collect(),
                ..SolutionResult::new("".into(), Expectation::ACCEPTED)
            }],
            ..ProblemResult::default()
        };
        let results = [
            problem(&[Accepted, WrongAnswer, WrongAnswer, Skipped]),
            problem(&[Unchecked, TimeLimit]),
        ];
        let order: Vec<_> =
            cases_by_priority(&results).iter().map(|at| (at.problem, at.case)).collect();
        assert_eq!(order, [(0, 1), (1, 1), (0, 2), (1, 0), (0, 0)]);
    }
}
