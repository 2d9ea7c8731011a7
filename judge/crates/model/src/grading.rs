//! How the verdicts and the scores of a group's members combine. This runs no program.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::score::{Goal, is_between};
use crate::verdict::Verdict;

/// What a case or a group earned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grade {
    pub verdict: Verdict,
    pub score: Option<f64>,
}

/// The default has no score, and takes the first failure for its verdict.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grading {
    pub verdict: VerdictRule,
    /// One accepted member makes the group accepted, whatever `verdict` says.
    pub accepts_any: bool,
    pub score: ScoreRule,
    pub on_failure: FailureScore,
    /// The problem's grader is given these arguments, and takes the place of the rules above.
    pub grader_arguments: Option<Vec<String>>,
    /// An accepted group that scores outside this is a judge error.
    pub range: Option<RangeInclusive<f64>>,
    /// The members after the first that fails are not judged, and do not count.
    pub stops_at_failure: bool,
    /// The group is judged, but does not count towards the group that holds it.
    pub is_ignored: bool,
    /// The group fails and scores 0 unless all the groups of these names are accepted.
    pub required_groups: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerdictRule {
    #[default]
    FirstFailure,
    /// A crash is worse than a time-out, which is worse than a wrong answer.
    WorstFailure,
    AlwaysAccepted,
}

/// A member with no score counts as 0, except in a `Total`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ScoreRule {
    #[default]
    Unscored,
    Sum,
    Mean,
    Min,
    Max,
    /// The group scores this much if all its members are accepted, and else 0.
    AllOrNothing(f64),
    /// The group scores the [total](Goal::total) of its members' scores.
    Total(Goal),
}

/// What a group scores if its verdict is a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FailureScore {
    #[default]
    AsEarned,
    Zero,
    None,
}

/// Runs a problem's grader with these arguments on these grades. An error says what went wrong.
pub type Grader<'a> = dyn FnMut(&[String], &[Grade]) -> Result<Grade, String> + 'a;

const WORST_FIRST: [Verdict; 6] = [
    Verdict::RuntimeError,
    Verdict::MemoryLimit,
    Verdict::TimeLimit,
    Verdict::OutputLimit,
    Verdict::WrongAnswer,
    Verdict::PresentationError,
];

impl Grading {
    pub fn scoring(score: ScoreRule) -> Self {
        Self { score, ..Self::default() }
    }

    pub fn has_score(&self) -> bool {
        self.score != ScoreRule::Unscored || self.grader_arguments.is_some()
    }

    /// Whether one member's failure is sure to make the group fail.
    pub fn fails_with_any_member(&self) -> bool {
        self.verdict != VerdictRule::AlwaysAccepted
            && !self.accepts_any
            && self.grader_arguments.is_none()
    }

    /// The grade of a group whose `members` count, or what is wrong with the problem's grading.
    pub(crate) fn of(&self, members: &[Grade], grader: &mut Grader<'_>) -> Result<Grade, String> {
        let has = |verdict| members.iter().any(|member| member.verdict == verdict);
        if has(Verdict::JudgeError) && self.has_score() {
            return Ok(Grade { verdict: Verdict::JudgeError, score: None });
        }
        if !members.is_empty() && members.iter().all(|it| it.verdict == Verdict::Skipped) {
            return Ok(Grade { verdict: Verdict::Skipped, score: None });
        }
        let mut grade = match &self.grader_arguments {
            Some(arguments) => grader(arguments, members)?,
            None => Grade { verdict: self.verdict_of(members), score: self.score_of(members) },
        };
        if grade.verdict.is_failure() {
            grade.score = match self.on_failure {
                FailureScore::AsEarned => grade.score,
                FailureScore::Zero => Some(0.0),
                FailureScore::None => None,
            };
        } else if let (Some(score), Some(range)) = (grade.score, &self.range)
            && !is_between(*range.start(), score, *range.end())
        {
            let (low, high) = range.clone().into_inner();
            return Err(format!("it scored {score}, and its range is {low} to {high}"));
        }
        Ok(grade)
    }

    fn verdict_of(&self, members: &[Grade]) -> Verdict {
        let verdicts = members.iter().map(|member| member.verdict);
        let has = |wanted| verdicts.clone().any(|verdict| verdict == wanted);
        let first_failure = Verdict::of_all(verdicts.clone());
        match self.verdict {
            _ if self.accepts_any && has(Verdict::Accepted) => Verdict::Accepted,
            VerdictRule::AlwaysAccepted if first_failure.is_failure() => Verdict::Accepted,
            VerdictRule::WorstFailure => {
                WORST_FIRST.into_iter().find(|&worst| has(worst)).unwrap_or(first_failure)
            }
            _ => first_failure,
        }
    }

    fn score_of(&self, members: &[Grade]) -> Option<f64> {
        let scores = members.iter().map(|member| member.score.unwrap_or(0.0));
        let sum = scores.clone().fold(0.0, |sum, score| sum + score);
        match self.score {
            ScoreRule::Unscored => None,
            ScoreRule::Sum => Some(sum),
            ScoreRule::Mean => Some(sum / members.len().max(1) as f64),
            ScoreRule::Min => scores.reduce(f64::min),
            ScoreRule::Max => scores.reduce(f64::max),
            ScoreRule::AllOrNothing(all) => {
                let has_passed = members.iter().all(|it| it.verdict == Verdict::Accepted);
                Some(if has_passed { all } else { 0.0 })
            }
            ScoreRule::Total(goal) => {
                goal.total(&Vec::from_iter(members.iter().map(|it| it.score)))
            }
        }
    }
}
