//! What judging found: for a case, a solution and a problem.

use std::path::PathBuf;
use std::time::Duration;

use base::error::Error;
use base::units::Bytes;
use serde::Serialize;

use crate::compile_failure::CompileFailure;
use crate::evidence::Evidence;
use crate::expectation::{Demand, Expectation};
use crate::grading::Grade;
use crate::group::GroupResult;
use crate::limits::Limits;
use crate::score::{Award, CasePoints, Goal, is_between};
use crate::source::Skipped;
use crate::turn::{Turn, TurnLimits};
use crate::verdict::Verdict;

/// What one run of a program cost, with every process that it started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Bytes,
    /// The turn that came nearest to its limit, if turns were timed.
    pub slowest_turn: Option<Turn>,
}

impl Usage {
    /// The greater time and the greater memory. Turns are left out.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self {
            cpu: self.cpu.max(other.cpu),
            wall: self.wall.max(other.wall),
            memory: self.memory.max(other.memory),
            slowest_turn: None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// Only the cases of a scored problem have a score.
    pub score: Option<f64>,
    /// What a helper gave, from which the score follows.
    pub award: Option<Award>,
    pub usage: Usage,
    pub message: String,
    pub hint: Option<String>,
    /// Standard error, escaped, and with its middle left out if it is long.
    pub stderr: String,
    /// Each case that ran and was not accepted has evidence. For an HTML report, more cases do.
    pub evidence: Option<Box<Evidence>>,
}

impl CaseResult {
    /// Whether the case was accepted, and there is a hint about it all the same.
    pub fn has_note(&self) -> bool {
        self.verdict == Verdict::Accepted && self.hint.is_some()
    }

    pub fn new(name: &str, verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            verdict,
            score: None,
            award: None,
            usage: Usage::default(),
            message: message.into(),
            hint: None,
            stderr: String::new(),
            evidence: None,
        }
    }

    /// Sets the score by `points`. An award that does not suit them is a judge error.
    pub fn give_points(&mut self, points: CasePoints) {
        self.score = None;
        if self.verdict == Verdict::Accepted {
            match points.of_success(self.award) {
                Ok(score) => self.score = score,
                Err(fault) => {
                    self.verdict = Verdict::JudgeError;
                    self.message = format!("the output was accepted, but {fault}");
                }
            }
        } else if self.verdict.is_failure() && self.verdict != Verdict::JudgeError {
            self.score = points.of_failure();
        }
    }

    pub fn grade(&self) -> Grade {
        Grade { verdict: self.verdict, score: self.score }
    }
}

/// The process's exit status. The greater of two wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    AsExpected = 0,
    Unexpected = 1,
    /// The judge could not do its job.
    Error = 2,
}

#[derive(Clone, Debug, Serialize)]
pub struct SolutionResult {
    pub path: PathBuf,
    pub expectation: Expectation,
    /// The compiler's errors, if the solution did not build.
    pub compile_error: Option<CompileFailure>,
    /// Why the solution was not run, if it was not.
    pub skip_reason: Option<String>,
    pub cases: Vec<CaseResult>,
    /// The root group comes first. There are none until every case has been judged.
    pub groups: Vec<GroupResult>,
    /// The problem's demands on this solution that its results do not meet.
    pub unmet: Vec<Demand>,
}

impl SolutionResult {
    pub fn new(path: PathBuf, expectation: Expectation) -> Self {
        Self {
            path,
            expectation,
            compile_error: None,
            skip_reason: None,
            cases: Vec::new(),
            groups: Vec::new(),
            unmet: Vec::new(),
        }
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases.iter().filter(|case| case.verdict == verdict).count()
    }

    /// A solution that fails a case is never AC, even where its groups forgive that.
    pub fn verdict(&self) -> Verdict {
        if self.skip_reason.is_some() {
            Verdict::Skipped
        } else if self.compile_error.is_some() {
            Verdict::CompileError
        } else {
            let of_groups = self.groups.iter().map(|group| group.grade.verdict);
            let failed_groups = of_groups.filter(|verdict| verdict.is_failure());
            Verdict::of_all(self.cases.iter().map(|case| case.verdict).chain(failed_groups))
        }
    }

    /// The score of the root group.
    pub fn score(&self) -> Option<f64> {
        self.groups.first()?.grade.score
    }

    /// The cases whose verdicts this solution should not have got.
    pub fn unexpected_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| self.expectation.is_broken_by(case.verdict))
    }

    /// Whether these results meet `demand`, in a problem with this `goal`.
    pub fn meets(&self, demand: &Demand, goal: Option<Goal>) -> bool {
        let mut judged = self.cases.iter().filter(|case| case.verdict != Verdict::Skipped);
        let grade_of =
            |name: &str| self.groups.iter().find(|it| it.name == name).map(|it| it.grade);
        match demand {
            Demand::Every(cases, verdicts) => {
                judged.all(|it| !cases.contains(&it.name) || verdicts.contains(it.verdict))
            }
            Demand::Some(cases, verdicts) => {
                judged.any(|it| cases.contains(&it.name) && verdicts.contains(it.verdict))
            }
            Demand::Message(cases, text) => {
                judged.any(|it| cases.contains(&it.name) && it.message.contains(text))
            }
            Demand::GroupVerdict(name, verdicts) => {
                grade_of(name).is_some_and(|grade| verdicts.contains(grade.verdict))
            }
            Demand::GroupScore(name, range) => grade_of(name)
                .and_then(|grade| grade.score)
                .is_some_and(|score| is_between(*range.start(), score, *range.end())),
            Demand::PartialScore => {
                self.groups.first().is_some_and(|root| has_partial_score(root, goal))
            }
        }
    }

    pub fn status(&self) -> Status {
        let verdict = self.verdict();
        let has_required_verdict =
            self.expectation.required.iter().any(|wanted| self.count(wanted) > 0);
        let has_broken_group = self.groups.iter().any(|it| it.grade.verdict == Verdict::JudgeError);
        if verdict == Verdict::Unchecked || self.count(Verdict::JudgeError) > 0 || has_broken_group
        {
            Status::Error
        } else if verdict == Verdict::Skipped
            || (has_required_verdict
                && !self.expectation.is_broken_by(verdict)
                && self.unexpected_cases().next().is_none()
                && self.unmet.is_empty())
        {
            Status::AsExpected
        } else {
            Status::Unexpected
        }
    }

    /// The greatest time and memory over all cases.
    pub fn worst(&self) -> Usage {
        self.cases.iter().map(|case| case.usage).fold(Usage::default(), Usage::max)
    }

    /// The turn of any case that came nearest to its limit, and the name of that case.
    pub fn slowest_turn(&self, limits: TurnLimits) -> Option<(Turn, &str)> {
        let turns = self.cases.iter().map(|case| case.usage.slowest_turn);
        let slowest = turns.fold(None, |one, other| limits.slower(one, other))?;
        let case = self.cases.iter().find(|case| case.usage.slowest_turn == Some(slowest))?;
        Some((slowest, &case.name))
    }
}

fn has_partial_score(root: &GroupResult, goal: Option<Goal>) -> bool {
    let Grade { verdict, score: Some(score) } = root.grade else { return false };
    let is_best = root.range.as_ref().is_some_and(|range| {
        let best = if goal == Some(Goal::Min) { *range.start() } else { *range.end() };
        is_between(best, score, best)
    });
    !is_best && (verdict == Verdict::Accepted || score > 0.0)
}

#[derive(Clone, Debug, Serialize)]
pub struct InvalidInput {
    pub name: String,
    pub path: PathBuf,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ProblemResult {
    pub name: String,
    /// What to type after `judge run` to reach this problem.
    pub target: String,
    pub workspace: PathBuf,
    /// Why the problem could not be judged, or not in full.
    pub error: Option<Error>,
    pub limits: Limits,
    pub goal: Option<Goal>,
    /// How many inputs a validator saw, if one ran.
    pub validated: Option<usize>,
    pub invalid_inputs: Vec<InvalidInput>,
    /// Each warning names something that may leave the problem less checked than it seems.
    pub warnings: Vec<String>,
    /// The parts that were not checked, other than solutions.
    pub skipped: Vec<Skipped>,
    pub solutions: Vec<SolutionResult>,
}

impl ProblemResult {
    pub fn status(&self) -> Status {
        let own = match (&self.error, &self.invalid_inputs[..]) {
            (Some(_), _) => Status::Error,
            (None, []) => Status::AsExpected,
            (None, _) => Status::Unexpected,
        };
        self.solutions.iter().map(SolutionResult::status).fold(own, Status::max)
    }
}

/// Identifies a case in a run, by its indices in the run's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct CaseId {
    pub problem: usize,
    pub solution: usize,
    pub case: usize,
}

impl CaseId {
    pub fn result_in(self, results: &[ProblemResult]) -> &CaseResult {
        &results[self.problem].solutions[self.solution].cases[self.case]
    }

    pub fn result_in_mut(self, results: &mut [ProblemResult]) -> &mut CaseResult {
        &mut results[self.problem].solutions[self.solution].cases[self.case]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::Verdict::*;

    fn judged(folder: &str, verdicts: &[Verdict]) -> (Verdict, Status) {
        let expectation = Expectation::FOLDERS.into_iter().find(|e| e.folder == folder).unwrap();
        let result = SolutionResult {
            cases: verdicts.iter().map(|&verdict| CaseResult::new("", verdict, "")).collect(),
            ..SolutionResult::new(PathBuf::new(), expectation)
        };
        (result.verdict(), result.status())
    }

    #[test]
    fn a_solution_is_accepted_only_if_some_case_was_checked() {
        assert_eq!(judged("accepted", &[Unchecked, Accepted]), (Accepted, Status::AsExpected));
        assert_eq!(judged("accepted", &[Unchecked]), (Unchecked, Status::Error));
        assert_eq!(judged("accepted", &[]), (Unchecked, Status::Error));
    }

    #[test]
    fn a_judge_error_anywhere_makes_the_status_an_error() {
        assert_eq!(judged("rejected", &[WrongAnswer, JudgeError]), (WrongAnswer, Status::Error));
    }

    #[test]
    fn an_alternative_needs_its_verdict_and_no_other_failure() {
        assert_eq!(judged("wrong_answer", &[Accepted, PresentationError]).1, Status::AsExpected);
        assert_eq!(judged("wrong_answer", &[Accepted]).1, Status::Unexpected);
        assert_eq!(judged("wrong_answer", &[WrongAnswer, TimeLimit]).1, Status::Unexpected);
        assert_eq!(judged("brute_force", &[MemoryLimit, TimeLimit]).1, Status::AsExpected);
        assert_eq!(judged("brute_force", &[TimeLimit, WrongAnswer]).1, Status::Unexpected);
    }
}
