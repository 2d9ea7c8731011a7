//! Measures the test's error rates on made-up rounds, as the command with no flags would play them.

use model::{Entry, Goal, Measure, Round, RoundInputs, VersusSetup};

use super::options::VersusOptions;
use super::standings::Standings;

/// This is SplitMix64.
struct Random(u64);

impl Random {
    fn below_one(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

#[derive(Debug, Default)]
struct Tally {
    /// How often each contender was named the best.
    named: [usize; 4],
    matches: usize,
    /// How often the last interval of the first pair missed the true advantage.
    missed: usize,
}

fn simulate(
    comparisons: usize,
    (measure, contenders): (Measure, usize),
    true_advantage: f64,
    mut play: impl FnMut(&mut Random) -> Vec<Vec<Entry>>,
) -> Tally {
    let options = VersusOptions::default();
    let setup = VersusSetup {
        problem: String::new(),
        measure,
        goal: Some(Goal::Max),
        contenders: vec![String::new(); contenders],
        commits: vec![None; contenders],
        inputs: RoundInputs::Seeds { first: 1, size: 1 },
        runs: options.runs,
        fingerprints: Default::default(),
        arguments: Vec::new(),
    };
    let (mut random, mut tally) = (Random(2026), Tally::default());
    for _ in 0..comparisons {
        let mut standings = Standings::new(&setup);
        for _ in 0..options.most_rounds() {
            let round = Round { matches: play(&mut random), ..Round::default() };
            tally.matches += round.matches.len();
            standings.add(&round);
            if standings.is_decided() {
                break;
            }
        }
        if let Some(best) = standings.best() {
            tally.named[best] += 1;
        }
        let estimate = standings.difference(0, 1).estimate;
        tally.missed += usize::from(!(estimate.low..=estimate.high).contains(&true_advantage));
    }
    tally
}

fn entry(solution: usize, value: Option<f64>) -> Entry {
    Entry { solution, value, ..Entry::default() }
}

fn game(first_wins: bool) -> Vec<Entry> {
    vec![entry(0, Some(first_wins.into())), entry(1, Some((!first_wins).into()))]
}

/// Each round is two games, of which the first contender wins this share. It asserts that the
/// manual's table has the figures that come out.
fn games(share: f64) -> Tally {
    let tally = simulate(1000, (Measure::Game, 2), 2.0 * share - 1.0, |random| {
        vec![game(random.below_one() < share), game(random.below_one() < share)]
    });
    let [first, other, ..] = tally.named.map(|count| count as f64 / 10.0);
    let games = (tally.matches as f64 / 1000.0).round();
    let row = format!("| {}% | {first}% | {other}% | {games} |", share * 100.0);
    let manual = include_str!("../../../docs/versus.md").replace(',', "");
    assert!(manual.contains(&row), "docs/versus.md lacks {row}");
    tally
}

#[test]
fn equal_players_get_a_winner_in_at_most_five_percent() {
    let tally = games(0.5);
    assert!(tally.named.iter().sum::<usize>() <= 50, "{tally:?}");
}

#[test]
fn a_player_that_wins_sixty_percent_is_found_in_under_four_hundred_games() {
    let tally = games(0.6);
    assert!(tally.named[0] >= 900 && tally.matches < 400 * 1000, "{tally:?}");
    assert!(tally.missed <= 50, "{tally:?}");
}

#[test]
fn the_interval_holds_for_a_lopsided_pair() {
    let tally = games(0.9);
    assert!(tally.named[0] == 1000 && tally.missed <= 50, "{tally:?}");
}

#[test]
fn a_seed_that_favours_one_player_in_both_seats_counts_once() {
    let tally =
        simulate(400, (Measure::Game, 2), 0.0, |random| vec![game(random.below_one() < 0.5); 2]);
    assert!(tally.named.iter().sum::<usize>() <= 20, "{tally:?}");
}

#[test]
fn no_pair_of_four_equal_solvers_is_told_apart_despite_heavy_tails_and_failures() {
    let tally = simulate(100, (Measure::Score, 4), 0.0, |random| {
        let mut score = || (random.below_one() > 0.01).then(|| 1e3 + 1.0 / random.below_one());
        vec![(0..4).map(|solution| entry(solution, score())).collect()]
    });
    assert!(tally.named.iter().sum::<usize>() + tally.missed <= 5, "{tally:?}");
}

#[test]
fn a_gain_in_the_sixth_digit_of_a_score_is_found() {
    let tally = simulate(100, (Measure::Score, 2), 1e-6, |random| {
        let mut noise = || 4000.0 * random.below_one();
        vec![vec![entry(0, Some(1e9 + 1e3 + noise())), entry(1, Some(1e9 + noise()))]]
    });
    assert!(tally.named[0] == 100 && tally.missed <= 5, "{tally:?}");
}

#[test]
fn a_small_lead_does_not_hide_a_failure_in_every_tenth_round() {
    let tally = simulate(200, (Measure::Score, 2), 0.9 * 0.01 - 0.1, |random| {
        vec![vec![entry(0, (random.below_one() > 0.1).then_some(100.0)), entry(1, Some(99.0))]]
    });
    assert!(tally.named[0] <= 10 && tally.named[1] >= 180, "{tally:?}");
}
