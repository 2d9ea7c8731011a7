//! What one case scores, and which way a problem's scores are better.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    #[default]
    Max,
    Min,
    /// The problem's files give scores, and do not say which way is better.
    #[serde(skip_deserializing)]
    Unstated,
}

impl Goal {
    /// The sum of `scores`, in which a failure has none.
    ///
    /// A failure counts as 0 only where nothing could be worse. Anywhere else there is no total,
    /// since failing would improve it.
    pub fn total(self, scores: &[Option<f64>]) -> Option<f64> {
        let earned = scores.iter().flatten();
        let zero_is_worst = self == Self::Max && earned.clone().all(|&score| score >= 0.0);
        (zero_is_worst || scores.iter().all(Option::is_some))
            .then(|| earned.fold(0.0, |a, b| a + b))
    }
}

/// What a checker or an interactor gave to an output that it accepted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Award {
    Score(f64),
    /// A share, from 0 to 1, of the most that the case can score.
    Share(f64),
}

/// How a case gets its score.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CasePoints {
    #[default]
    Unscored,
    /// The helper must give a score, and a failure has none.
    Awarded,
    /// The case scores one of these, unless the helper gives another score.
    Usual { accepted: f64, failed: f64 },
    /// The case scores this much, unless the helper gives less. A failure scores 0. With no finite
    /// maximum, the helper must give a score.
    UpTo(f64),
    /// The same, but the helper's score is a percentage of this.
    PercentOf(f64),
}

impl CasePoints {
    pub fn of_failure(self) -> Option<f64> {
        match self {
            Self::Unscored | Self::Awarded => None,
            Self::Usual { failed, .. } => Some(failed),
            Self::UpTo(_) | Self::PercentOf(_) => Some(0.0),
        }
    }

    /// Whether 0 points say that the output is wrong, as they do where more could be earned.
    pub fn zero_is_rejection(self) -> bool {
        match self {
            Self::UpTo(most) => most > 0.0,
            Self::PercentOf(_) => true,
            Self::Unscored | Self::Awarded | Self::Usual { .. } => false,
        }
    }

    /// The score of an accepted output. An error continues "the output was accepted, but ...".
    pub fn of_success(self, award: Option<Award>) -> Result<Option<f64>, String> {
        let score = match (self, award) {
            (Self::Unscored, _) => return Ok(None),
            (Self::PercentOf(most), _) => {
                return Ok(Self::UpTo(100.0).of_success(award)?.map(|it| it * most / 100.0));
            }
            (Self::Usual { accepted, .. }, None) => accepted,
            (Self::UpTo(most), None) if most.is_finite() => most,
            (_, None) => return Err("given no score".into()),
            (Self::UpTo(most), Some(Award::Score(score))) if !is_between(0.0, score, most) => {
                return Err(format!("given {score}, which is not from 0 to {most}"));
            }
            (_, Some(Award::Score(score))) => score,
            (Self::UpTo(most), Some(Award::Share(share @ 0.0..=1.0))) if most.is_finite() => {
                share * most
            }
            (_, Some(Award::Share(share))) => {
                return Err(format!("given the multiplier {share}, which this case cannot take"));
            }
        };
        Ok(Some(score))
    }
}

/// Whether `score` is from `low` to `high`, allowing for scores that were printed to six decimals.
pub fn is_between(low: f64, score: f64, high: f64) -> bool {
    let slack = 1e-6 * score.abs().max(1.0);
    low - slack <= score && score <= high + slack
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bounded_case_scores_its_maximum_or_less() {
        let of = |award| CasePoints::UpTo(20.0).of_success(award).ok().flatten();
        assert_eq!(of(None), Some(20.0));
        assert_eq!(of(Some(Award::Share(0.25))), Some(5.0));
        assert_eq!(of(Some(Award::Score(7.0))), Some(7.0));
        for wrong in [Award::Score(20.1), Award::Score(-1.0), Award::Share(1.5)] {
            assert_eq!(of(Some(wrong)), None);
        }
        assert!(CasePoints::UpTo(f64::INFINITY).of_success(None).is_err());
    }

    #[test]
    fn a_failure_never_improves_a_total() {
        assert_eq!(Goal::Min.total(&[Some(3.0), Some(4.5)]), Some(7.5));
        assert_eq!(Goal::Max.total(&[Some(3.0), None]), Some(3.0));
        assert_eq!(Goal::Max.total(&[Some(-3.0), None]), None);
        assert_eq!(Goal::Min.total(&[Some(3.0), None]), None);
        assert_eq!(Goal::Unstated.total(&[Some(3.0), None]), None);
    }
}
