//! Picks the rounds that are worth replaying: each contender's failures, and its worst losses.

use std::collections::HashMap;

use model::{NotableRound, Round, RoundInputs, VersusSetup};

use super::standings::advantage_in;

/// A contender has this many of its losses listed, and this many failures of each verdict.
const LISTED: usize = 3;

pub fn notable_rounds(setup: &VersusSetup, rounds: &[Round]) -> Vec<NotableRound> {
    // A repetition of the same cases is lost only by chance, which no replay brings back.
    let lists_losses = !matches!(setup.inputs, RoundInputs::AllCases { .. });
    let has_newer = setup.commits.contains(&None);
    let of_contender = |solution: usize| {
        let mut notable = failures(rounds, solution);
        let is_older = has_newer && setup.commits[solution].is_some();
        if lists_losses && !is_older {
            notable.extend(worst_losses(setup, rounds, solution));
        }
        notable
    };
    (0..setup.contenders.len()).flat_map(of_contender).collect()
}

fn failures(rounds: &[Round], solution: usize) -> Vec<NotableRound> {
    let mut listed = HashMap::<&str, Vec<&Option<String>>>::new();
    let mut notable = Vec::new();
    for (index, round) in rounds.iter().enumerate() {
        let Some(failure) = round.failure_of(solution) else { continue };
        let cases = listed.entry(&failure.verdict).or_default();
        let is_repeat = failure.case.is_some() && cases.contains(&&failure.case);
        if cases.len() < LISTED && !is_repeat {
            cases.push(&failure.case);
            notable.push(NotableRound { solution, round: index, loss: None });
        }
    }
    notable
}

fn worst_losses(setup: &VersusSetup, rounds: &[Round], solution: usize) -> Vec<NotableRound> {
    let mut losses = Vec::new();
    for (index, round) in rounds.iter().enumerate() {
        let others = (0..setup.contenders.len()).filter(|&other| other != solution);
        let leads = others.filter_map(|it| Some((it, advantage_in(setup, round, it, solution)?)));
        if let Some((winner, lead)) = leads.max_by(|x, y| x.1.total_cmp(&y.1))
            && lead > 0.0
            && round.failure_of(solution).is_none()
        {
            losses.push((index, winner, lead));
        }
    }
    losses.sort_by(|x, y| y.2.total_cmp(&x.2));
    let notable =
        |(round, winner, lead)| NotableRound { solution, round, loss: Some((winner, lead)) };
    losses.into_iter().take(LISTED).map(notable).collect()
}
