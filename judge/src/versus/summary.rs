//! Makes the result of a comparison from its rounds alone, so a merged one equals a single run's.

use model::{
    Difference, Goal, Measure, Partition, Round, Standing, VersusEnding, VersusResult, VersusSetup,
};

use super::notable::notable_rounds;
use super::sequential::Sample;
use super::standings::{Standings, advantage, advantage_in};

/// An estimate's history has about this many points.
const HISTORY_POINTS: usize = 200;

pub fn summarise(
    setup: VersusSetup,
    partition: Option<Partition>,
    rounds: Vec<Round>,
    ending: VersusEnding,
) -> VersusResult {
    let mut standings = Standings::new(&setup);
    for round in &rounds {
        standings.add(round);
    }
    let order = standings.order();
    let mut differences = Vec::new();
    for (place, &a) in order.iter().enumerate() {
        for &b in &order[place + 1..] {
            let is_reversed = standings.difference(b, a).is_shown;
            let (a, b) = if is_reversed { (b, a) } else { (a, b) };
            let mut difference = standings.difference(a, b);
            if place == 0 {
                add_history(&mut difference, &setup, &standings, &rounds);
            }
            differences.push(difference);
        }
    }
    let solutions = (0..order.len())
        .map(|a| Standing { rank: standings.rank(a), ..record_of(&setup, &rounds, a) });
    // Each of many parts would have its own chance to name a wrong one.
    let best = if partition.is_none() { standings.best() } else { None };
    VersusResult {
        partition,
        rounds: rounds.len(),
        ending,
        best: best.map(|a| setup.contenders[a].clone()),
        solutions: solutions.collect(),
        differences,
        inputs_never_vary: standings.inputs_never_vary(),
        notable: notable_rounds(&setup, &rounds),
        order,
        input_file: None,
        results: rounds,
        setup,
    }
}

fn add_history(
    difference: &mut Difference,
    setup: &VersusSetup,
    standings: &Standings<'_>,
    rounds: &[Round],
) {
    let mut sample = Sample::default();
    let step = rounds.len().div_ceil(HISTORY_POINTS);
    for (index, round) in rounds.iter().enumerate() {
        if let Some(advantage) = advantage_in(setup, round, difference.solution, difference.over) {
            sample.add(advantage);
            difference.advantages.push((index, advantage));
        }
        if index % step == 0 || index + 1 == rounds.len() {
            difference.history.push((index, standings.estimate(sample)));
        }
    }
}

/// The standing of `contender`, without its rank.
fn record_of(setup: &VersusSetup, rounds: &[Round], contender: usize) -> Standing {
    let mut record = Standing { path: setup.contenders[contender].clone(), ..Standing::default() };
    let mut values = Vec::new();
    for entries in rounds.iter().flat_map(|round| &round.matches) {
        for own in entries.iter().filter(|entry| entry.solution == contender) {
            let others = entries.iter().filter(|entry| entry.solution != contender);
            let lead = others.map(|other| advantage(setup, own, other)).fold(1.0, f64::min);
            record.wins += usize::from(lead > 0.0);
            record.draws += usize::from(lead == 0.0);
            record.losses += usize::from(lead < 0.0);
            record.failures += usize::from(own.value.is_none());
            values.push(own.value);
        }
    }
    let total = match setup.measure {
        Measure::Game => Some(record.wins as f64 + record.draws as f64 / 2.0),
        Measure::Score | Measure::Time => setup.goal.unwrap_or(Goal::Unstated).total(&values),
    };
    if !values.is_empty() {
        record.mean = total.map(|total| total / values.len() as f64);
    }
    record
}
