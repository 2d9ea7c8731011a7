//! Compares by games. A round is one seed, on which the contenders play in every seating.

use base::error::Result;
use engine::evaluate;
use model::{Entry, Goal, Measure, Request, Round, RoundInputs};
use runner::Cancel;

use super::plan::{Plan, RoundInput};
use crate::versus::options::VersusOptions;
use crate::versus::worker::VersusWorker;

/// The referee makes a game from a seed, so there is no generator. A case holds a seed too.
pub fn plan(request: &Request, options: &VersusOptions) -> Result<Plan> {
    let inputs = if options.wants_cases {
        let cases = request.cases.as_ref().map_err(Clone::clone)?.cases().len();
        RoundInputs::EachCase { cases: cases as u64 }
    } else {
        RoundInputs::Seeds { first: options.seed, size: options.size }
    };
    let helpers = request.problem.judging_helpers();
    Ok(Plan { measure: Measure::Game, goal: Some(Goal::Max), inputs, helpers, notice: None })
}

pub fn play(
    worker: &mut VersusWorker<'_>,
    players: usize,
    input: RoundInput,
    round: &mut Round,
    cancel: Cancel<'_>,
) -> Result<()> {
    let seed = match input {
        RoundInput::Seed(args) => args.seed,
        _ => evaluate::seed_of(&input.cases(worker, round, cancel)?[0])?,
    };
    for seating in seatings(worker.programs.contenders.len(), players) {
        let results = worker.play_game(&seating, seed, cancel)?;
        let entries = seating.into_iter().zip(results).map(|(contender, result)| {
            let score = result.score;
            Entry::new(contender, result, score)
        });
        round.matches.push(entries.collect());
    }
    Ok(())
}

/// The contender in each seat, for each game of a round. If they cannot all play at once, they
/// play in pairs.
fn seatings(contenders: usize, players: usize) -> Vec<Vec<usize>> {
    if contenders <= players {
        return rotations(&Vec::from_iter(0..contenders), players);
    }
    let pairs = (0..contenders).flat_map(|a| (a + 1..contenders).map(move |b| [a, b]));
    pairs.flat_map(|pair| rotations(&pair, players)).collect()
}

/// Each rotation of `group`, repeated to fill the seats. Three or more also sit in the opposite
/// order, since rotations alone would seat each one ahead of the next in most games.
fn rotations(group: &[usize], players: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![group.to_vec()];
    if group.len() > 2 {
        orders.push(group.iter().rev().copied().collect());
    }
    let rotated =
        |order: &[usize], by| order.iter().copied().cycle().skip(by).take(players).collect();
    orders.iter().flat_map(|order| (0..order.len()).map(|by| rotated(order, by))).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn two_contenders_fill_the_seats_by_turns() {
        assert_eq!(seatings(2, 2), [[0, 1], [1, 0]]);
        assert_eq!(seatings(2, 3), [[0, 1, 0], [1, 0, 1]]);
    }

    #[test]
    fn any_two_contenders_meet_as_often_in_two_seats_as_in_the_same_two_exchanged() {
        for (contenders, players) in (2..=9).flat_map(|it| (2..=8).map(move |seats| (it, seats))) {
            let mut meetings = Vec::new();
            for seating in seatings(contenders, players) {
                assert_eq!(seating.len(), players);
                for (x, y) in (0..players).flat_map(|x| (0..x).map(move |y| (x, y))) {
                    meetings.push((x, y, seating[x], seating[y]));
                }
            }
            let mut exchanged = Vec::from_iter(meetings.iter().map(|&(x, y, a, b)| (x, y, b, a)));
            meetings.sort();
            exchanged.sort();
            assert_eq!(meetings, exchanged, "{contenders} contenders, {players} players");
            let pairs = meetings.iter().map(|&(.., a, b)| (a, b)).filter(|(a, b)| a < b);
            assert_eq!(BTreeSet::from_iter(pairs).len(), contenders * (contenders - 1) / 2);
        }
    }
}
