//! Which way a problem's scores are better, and what the scores of its cases add up to.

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_never_improves_a_total() {
        assert_eq!(Goal::Min.total(&[Some(3.0), Some(4.5)]), Some(7.5));
        assert_eq!(Goal::Max.total(&[Some(3.0), None]), Some(3.0));
        assert_eq!(Goal::Max.total(&[Some(-3.0), None]), None);
        assert_eq!(Goal::Min.total(&[Some(3.0), None]), None);
        assert_eq!(Goal::Unstated.total(&[Some(3.0), None]), None);
    }
}
