//! Words what a solution should have got.

use model::{CaseSet, Demand, SolutionResult};

use crate::score::number;

/// Each item continues "the solution should get ...".
pub fn wanted(solution: &SolutionResult) -> Vec<String> {
    if solution.unmet.is_empty() {
        return vec![solution.expectation.required.to_string()];
    }
    solution.unmet.iter().map(demand).collect()
}

pub fn demand(demand: &Demand) -> String {
    let among = |cases: &CaseSet| match cases {
        CaseSet::All => String::new(),
        CaseSet::Matching { glob, .. } => format!(" of {glob}"),
    };
    let place = |group: &str| match group {
        "" => "in all".to_owned(),
        group => format!("in {group}"),
    };
    match demand {
        Demand::Every(cases, verdicts) => format!("{verdicts} on every case{}", among(cases)),
        Demand::Some(cases, verdicts) => format!("{verdicts} on some case{}", among(cases)),
        Demand::Message(cases, text) => {
            format!("the message {text:?} on some case{}", among(cases))
        }
        Demand::GroupVerdict(group, verdicts) => format!("{verdicts} {}", place(group)),
        Demand::GroupScore(group, range) if range.start() == range.end() => {
            format!("a score of {} {}", number(*range.start()), place(group))
        }
        Demand::GroupScore(group, range) => {
            let [low, high] = [*range.start(), *range.end()].map(number);
            format!("a score from {low} to {high} {}", place(group))
        }
        Demand::PartialScore => "a partial score".to_owned(),
    }
}
