//! Words a comparison, for the terminal and the page alike. Users' names come out escaped.

use base::escape;
use base::text::counted;
use model::{
    Difference, Estimate, Goal, Measure, NotableRound, Round, RoundInputs, Standing, VersusEnding,
    VersusProgress, VersusResult, VersusSetup,
};

use crate::command::{CommandPrefix, flag_words};
use crate::formatting::{WIDTH, cut};
use crate::score::number;

pub fn name(setup: &VersusSetup, contender: usize) -> String {
    escape::line(setup.contenders[contender].as_bytes())
}

pub fn headline(result: &VersusResult) -> String {
    if let Some(partition) = result.partition {
        return format!("Part {partition}, which names no winner until it is merged");
    }
    let Some(best) = &result.best else { return "No difference shown".to_owned() + among(result) };
    let praise = match (result.setup.measure, result.solutions.len()) {
        (Measure::Time, 2) if result.solutions.iter().all(|it| it.failures == 0) => "faster",
        (_, 2) => "better",
        _ => "the best",
    };
    format!("{} is {praise}", escape::line(best.as_bytes()))
}

fn among(result: &VersusResult) -> &'static str {
    if result.differences.iter().any(|it| it.is_shown) { " between the leaders" } else { "" }
}

/// What was played, and why no more was.
pub fn coverage(result: &VersusResult) -> String {
    let setup = &result.setup;
    let measure = match (setup.measure, setup.goal) {
        (Measure::Score, Some(Goal::Min)) => "score (lower is better)",
        (Measure::Score, _) => "score (higher is better)",
        (Measure::Game, _) => "games",
        (Measure::Time, _) => "CPU time",
    };
    let inputs = match setup.inputs {
        RoundInputs::Seeds { first, .. } => format!("on seeds from {first}"),
        RoundInputs::EachCase { cases } => format!("on {}", counted(cases as usize, "case")),
        RoundInputs::AllCases { cases } => format!("each of {}", counted(cases as usize, "case")),
    };
    let ending = match result.ending {
        VersusEnding::Decided => ", until the evidence decided",
        VersusEnding::AllRounds => "",
        VersusEnding::OutOfTime => ", until the time ran out",
        VersusEnding::Interrupted => ", until Ctrl-C",
        VersusEnding::Error => ", until an error",
    };
    let (problem, rounds) = (escape::line(setup.problem.as_bytes()), result.rounds);
    format!("{problem} by {measure}: {} {inputs}{ending}", counted(rounds, "round"))
}

pub const COLUMNS: [&str; 7] = ["rank", "contender", "mean", "wins", "draws", "losses", "failures"];

/// The cells under [`COLUMNS`] for each contender, with the leading one first.
pub fn rows(result: &VersusResult) -> Vec<[String; 7]> {
    let row = |&contender: &usize| {
        let Standing { rank, mean, wins, draws, losses, failures, .. } =
            result.solutions[contender];
        let mean = match (result.setup.measure, mean) {
            (_, None) => "none".to_owned(),
            (Measure::Game, Some(share)) => percent(share),
            (measure, Some(mean)) => value(measure, mean),
        };
        let [rank, wins, draws, losses, failures] =
            [rank, wins, draws, losses, failures].map(|count| number(count as f64));
        [rank, name(&result.setup, contender), mean, wins, draws, losses, failures]
    };
    result.order.iter().map(row).collect()
}

pub fn value(measure: Measure, value: f64) -> String {
    if measure == Measure::Time { format!("{value:.2} ms") } else { number(value) }
}

/// A share as a percentage, with at least two significant digits.
pub fn percent(share: f64) -> String {
    let percent = share * 100.0;
    if percent.abs() < 1e-9 {
        return "0%".into();
    }
    let decimals = (1.0 - percent.abs().log10().floor()).clamp(1.0, 8.0) as usize;
    format!("{percent:.decimals$}%")
}

/// An advantage as users of this measure know it: in games, it is the share of them that is won.
pub fn advantage(measure: Measure, advantage: f64) -> String {
    match measure {
        Measure::Game => percent(advantage.midpoint(1.0)),
        _ if advantage >= 1e-11 => format!("+{}", percent(advantage)),
        _ => percent(advantage),
    }
}

pub fn difference(setup: &VersusSetup, difference: &Difference) -> String {
    let Estimate { mean, low, high } = difference.estimate;
    let interval = if low <= -1.0 && high >= 1.0 {
        "too little evidence for an interval".to_owned()
    } else {
        let [low, high] = [low, high].map(|edge| advantage(setup.measure, edge));
        format!("95% interval {low} to {high}")
    };
    let what = match setup.measure {
        Measure::Score => "advantage in score",
        Measure::Game => "of games won",
        Measure::Time => "of time saved",
    };
    let (own, other) = (name(setup, difference.solution), name(setup, difference.over));
    format!("{own} against {other}: {} {what} ({interval})", advantage(setup.measure, mean))
}

pub fn progress(VersusProgress { setup, rounds, lead }: VersusProgress<'_>) -> String {
    let rounds = counted(rounds, "round");
    lead.map_or(rounds.clone(), |lead| format!("{rounds}, {}", difference(setup, lead)))
}

/// What the reader must know to take the result rightly.
pub fn notes(result: &VersusResult) -> Vec<String> {
    let setup = &result.setup;
    let mut notes = Vec::new();
    if setup.goal.is_none() {
        notes.push(
            "the problem does not say which way is better, so higher is assumed; set `goal` to \
             \"max\" or \"min\" under [score] in its problem.toml"
                .to_owned(),
        );
    }
    if result.inputs_never_vary {
        notes.push("the generator printed one input for every seed, which shows nothing".into());
    } else if result.best.is_none() && result.partition.is_none() && setup.runs != Some(1) {
        let cure = match (&setup.inputs, result.ending) {
            (RoundInputs::EachCase { .. }, VersusEnding::AllRounds) => {
                "each case counts once, so only more cases or a generator can tell more"
            }
            _ => "more rounds, with --time or --runs, could show it",
        };
        notes.push(format!("there may still be a difference; {cure}"));
    }
    if result.best.is_some() && has_worse_mean(result) {
        notes.push(
            "the winner has the worse mean: every round weighs the same in the test, while the \
             largest values rule a mean"
                .to_owned(),
        );
    }
    notes
}

fn has_worse_mean(result: &VersusResult) -> bool {
    let sign = if result.setup.goal == Some(Goal::Min) { -1.0 } else { 1.0 };
    let merit = |&contender: &usize| result.solutions[contender].mean.map(|mean| sign * mean);
    let best = merit(&result.order[0]);
    result.setup.measure != Measure::Game
        && best.is_some()
        && result.order.iter().any(|other| merit(other) > best)
}

/// A round that is worth replaying, in words.
pub struct Replay {
    pub is_failure: bool,
    /// The verdict, or else "lost".
    pub label: String,
    pub what: String,
    pub command: String,
}

impl Replay {
    pub fn new(result: &VersusResult, prefix: &CommandPrefix, notable: &NotableRound) -> Self {
        let (setup, round) = (&result.setup, &result.results[notable.round]);
        let failure = round.failure_of(notable.solution);
        let case = failure.and_then(|failure| failure.case.as_deref());
        let (label, detail) = match (failure, notable.loss) {
            (Some(failure), _) => {
                let reason = failure.message.lines().next().unwrap_or_default();
                let reason = reason.trim_end_matches(':');
                (escape::line(failure.verdict.as_bytes()), cut(reason, WIDTH))
            }
            (None, loss) => ("lost".into(), loss_in(setup, round, notable.solution, loss)),
        };
        let (own, place) = (name(setup, notable.solution), place(round, case));
        Self {
            is_failure: failure.is_some(),
            label,
            what: format!("{own} on {place}: {}", escape::line(detail.as_bytes())),
            command: replay(setup, prefix, round, case),
        }
    }
}

fn loss_in(setup: &VersusSetup, round: &Round, loser: usize, loss: Option<(usize, f64)>) -> String {
    let Some((winner, lead)) = loss else { return String::new() };
    let (measure, winner_name) = (setup.measure, &setup.contenders[winner]);
    if measure == Measure::Game {
        return format!("{} of games won against {winner_name}", advantage(measure, -lead));
    }
    let [own, other] = [loser, winner].map(|contender| {
        let entry = round.matches.iter().flatten().find(|entry| entry.solution == contender);
        entry.and_then(|entry| entry.value).map(|it| value(measure, it)).unwrap_or_default()
    });
    format!("{own} against {other} of {winner_name} ({})", advantage(measure, -lead))
}

/// Names a round, or one `case` of a round that has several.
pub fn place(round: &Round, case: Option<&str>) -> String {
    match (round.seed, case.or(round.case.as_deref())) {
        (Some(seed), _) => format!("seed {seed}"),
        (None, Some(case)) => format!("case {}", escape::line(case.as_bytes())),
        (None, None) => format!("round {}", round.number),
    }
}

/// The command that plays `round` alone, or one `case` of it.
pub fn replay(
    setup: &VersusSetup,
    prefix: &CommandPrefix,
    round: &Round,
    case: Option<&str>,
) -> String {
    let choice = flag_words([
        ("--seed", round.seed.map(|seed| seed.to_string())),
        ("--only", case.or(round.case.as_deref()).map(str::to_owned)),
        ("--runs", Some("1".into())),
    ]);
    prefix.command(&[setup.arguments.clone(), choice].concat())
}
