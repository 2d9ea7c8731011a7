//! Plays one game under a referee, in the protocol of cg-brutaltester.
//!
//! `REFEREE -p1 COMMAND -p2 COMMAND -d seed=N` starts the bots itself, and prints a score for each.
//! So the whole game is one program to the runner, with one sandbox, and ends as one.

use std::ffi::OsString;
use std::path::PathBuf;

use base::error::{Error, Result};
use base::{escape, text};
use model::{Award, Bytes, CasePoints, CaseResult, Io, Limits, Role, Rules, Usage, Verdict};
use runner::{Cancel, Command, Ending, Finished, Sandbox, StartRecord};

use super::case::CaseOnDisk;
use super::direct_start::{self, PastGames};
use super::judgement::{JudgedRun, Judgement, followed_by};
use super::runnable::{BuiltHelpers, Runnable};
use super::worker::Worker;
use super::{ending, file_hints};

/// A ready-made command has this wherever it takes the seed in a way of its own.
const SEED_PLACEHOLDER: &str = "{seed}";

/// Java ignores `TMPDIR`, so every JVM that a referee's command starts is given these options.
const JAVA_OPTIONS: (&str, &str) = ("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=. -XX:-UsePerfData");

/// The seed that the input of `case` holds, as `7` or `seed=7`.
pub fn seed_of(case: &CaseOnDisk) -> Result<u64> {
    let input = text::decode(&text::read_limited(&case.input, Bytes::mib(1))?);
    let input = String::from_utf8_lossy(input.trim_ascii());
    input.strip_prefix("seed=").unwrap_or(&input).parse().map_err(|_| {
        Error::at(&case.input, "this is not a seed")
            .help("the case of a game holds one whole number, such as 7")
    })
}

/// The result of each of `bots`, which are in the order of their seats. One that did not fail is
/// accepted, with its score. A failure of the referee is an error. Unless the caller
/// `needs_details`, a result may lack the bot's figures and standard error.
pub fn play_game(
    worker: &mut Worker<'_>,
    helpers: &BuiltHelpers,
    bots: &[&Runnable],
    seed: u64,
    needs_details: bool,
    cancel: Cancel<'_>,
) -> Result<Vec<CaseResult>> {
    let seats = worker.retry_if_runner_died(|worker| {
        if !needs_details
            && worker.past_games == PastGames::AllBrief
            && let Some(seats) = play_directly(worker, helpers, bots, seed, cancel)?
        {
            return Ok(Some(seats));
        }
        play(worker, helpers, bots, seed, cancel)
    });
    bots.iter()
        .copied()
        .chain(helpers.get(Role::Referee))
        .try_for_each(Runnable::check_unedited)?;
    let results = seats?.into_iter().zip(bots).map(|(JudgedRun { finished, judgement }, bot)| {
        let Judgement { verdict, award, message, hint, .. } = judgement;
        let stderr = bot.program.readable_message(&finished.log);
        let mut result = CaseResult {
            award,
            hint,
            stderr,
            usage: finished.usage,
            ..CaseResult::new("", verdict, message)
        };
        result.give_points(CasePoints::Awarded);
        result
    });
    Ok(results.collect())
}

/// Gives a run for each seat, or `None` if a runner died.
pub(super) fn play(
    worker: &mut Worker<'_>,
    helpers: &BuiltHelpers,
    bots: &[&Runnable],
    seed: u64,
    cancel: Cancel<'_>,
) -> Result<Option<Vec<JudgedRun>>> {
    let referee = &referee_for(helpers, bots);
    let record_of = |seat: usize| worker.scratch.path().join(format!("player-{}.log", seat + 1));
    let records: Vec<PathBuf> = (0..bots.len()).map(record_of).collect();

    let command = command_of(referee, seed);
    let mut lines = Vec::new();
    for (bot, record) in bots.iter().zip(&records) {
        let own = bot.command(&Rules::default(), Vec::new());
        lines.push(worker.start_scripts.command_line(&command, &own, record)?);
    }
    let game = Game::run(worker, referee, bots, lines, seed, cancel)?;
    if game.finished.ending == Ending::RunnerDied {
        return Ok(None);
    }
    let records = records.iter().map(|path| StartRecord::take(path)).collect::<Result<_>>()?;
    game.judge(records).map(Some)
}

/// Gives a run for each seat, without its figures or its standard error. Returns `None` if the game
/// must be played through scripts, if only to learn which bot broke a limit.
fn play_directly(
    worker: &mut Worker<'_>,
    helpers: &BuiltHelpers,
    bots: &[&Runnable],
    seed: u64,
    cancel: Cancel<'_>,
) -> Result<Option<Vec<JudgedRun>>> {
    let referee = &referee_for(helpers, bots);
    let Some(lines) = direct_start::command_lines(referee, bots) else { return Ok(None) };
    let game = Game::run(worker, referee, bots, lines, seed, cancel)?;
    if game.finished.ending == Ending::RunnerDied
        || !direct_start::has_no_process_over_limit(&game.finished, bots)
    {
        return Ok(None);
    }
    game.judge(bots.iter().map(|_| Some(StartRecord::default())).collect()).map(Some)
}

/// The referee's command, before the options of the protocol.
fn command_of(referee: &Runnable, seed: u64) -> Command {
    let mut command = referee.command(&Rules::default(), Vec::new());
    for argument in &mut command.arguments[1..] {
        if let Some(text) = argument.to_str() {
            *argument = text.replace(SEED_PLACEHOLDER, &seed.to_string()).into();
        }
    }
    if !command.environment.iter().any(|(name, _)| name == JAVA_OPTIONS.0) {
        command.environment.push((JAVA_OPTIONS.0.into(), JAVA_OPTIONS.1.into()));
    }
    command
}

/// The referee, with the time and the memory of `bots` added to its own.
fn referee_for(helpers: &BuiltHelpers, bots: &[&Runnable]) -> Runnable {
    let referee = helpers.get(Role::Referee).expect("a game has a referee");
    let mut limits = referee.limits;
    for Runnable { limits: Limits { time, memory, .. }, .. } in bots {
        limits.time += *time;
        limits.memory.0 += memory.0;
    }
    let sharer =
        bots.iter().find(|bot| bot.sandbox.as_ref().is_some_and(Sandbox::has_shared_memory));
    let sandbox =
        sharer.map(|bot| bot.program.helper_sandbox()).or_else(|| referee.sandbox.clone());
    Runnable::new(Role::Referee, referee.program.clone(), limits, sandbox)
}

/// A game that has ended.
struct Game<'a> {
    referee: &'a Runnable,
    bots: &'a [&'a Runnable],
    finished: Finished,
    printed: Vec<u8>,
}

impl<'a> Game<'a> {
    /// The referee gets one of the command `lines` for each of `bots`.
    fn run(
        worker: &mut Worker<'_>,
        referee: &'a Runnable,
        bots: &'a [&'a Runnable],
        lines: Vec<OsString>,
        seed: u64,
        cancel: Cancel<'_>,
    ) -> Result<Self> {
        let mut command = command_of(referee, seed);
        for (player, line) in (1..).zip(lines) {
            command.arguments.extend([format!("-p{player}").into(), line]);
        }
        command.arguments.extend(["-d".into(), format!("seed={seed}").into()]);
        let (finished, _) =
            worker.run_for_output(referee, &command, &Io::default(), None, None, cancel)?;
        worker.past_games.add(&finished, bots);
        Ok(Self { referee, bots, finished, printed: worker.output_bytes(u64::MAX)? })
    }

    fn judge(&self, records: Vec<Option<StartRecord>>) -> Result<Vec<JudgedRun>> {
        let has_started_any = records.iter().any(Option::is_some);
        let runs: Vec<Finished> = records.into_iter().map(|record| self.run_of(record)).collect();
        let broken_limits = runs.iter().zip(self.bots).map(|(run, bot)| {
            let is_over = run.usage.memory > bot.limits.memory || run.usage.cpu > bot.limits.time;
            if is_over { ending::failure(run, bot, &Io::default()) } else { None }
        });
        let broken_limits = Vec::from_iter(broken_limits);

        let scores = match self.finished.ending {
            Ending::Cancelled => None,
            // A bot that is past its own limit has stopped the game, so the others share the win.
            Ending::Stopped(_) if broken_limits.iter().any(Option::is_some) => {
                Some(vec![0; runs.len()])
            }
            _ => Some(self.scores(has_started_any)?),
        };
        let judge_seat =
            |(seat, (finished, broken_limit)): (usize, (Finished, Option<Judgement>))| {
                let Some(scores) = &scores else {
                    return JudgedRun { finished, judgement: Judgement::cancelled() };
                };
                let mut judgement = broken_limit.unwrap_or_else(|| self.judgement_of(scores[seat]));
                if judgement.verdict != Verdict::Accepted {
                    judgement.message = format!("as player {}, {}", seat + 1, judgement.message);
                }
                JudgedRun { finished, judgement }
            };
        Ok(runs.into_iter().zip(broken_limits).enumerate().map(judge_seat).collect())
    }

    /// A bot's run, as far as it can be known. Only the referee sees how a bot ends.
    fn run_of(&self, record: Option<StartRecord>) -> Finished {
        let StartRecord { id, log } = record.unwrap_or_default();
        let own = self.finished.descendants.iter().find(|process| Some(process.id) == id);
        let own = own.copied().unwrap_or_default();
        let usage = Usage { cpu: own.cpu, memory: Bytes(own.memory), ..self.finished.usage };
        Finished { ending: Ending::Exited(0), usage, log, descendants: Vec::new() }
    }

    fn scores(&self, has_started_any: bool) -> Result<Vec<i64>> {
        let players = self.bots.len();
        if let Some(failure) = ending::failure(&self.finished, self.referee, &Io::default()) {
            let error = self.fault(&failure.message);
            return Err(match failure.verdict {
                Verdict::TimeLimit => error.help("a referee must not wait for ever for a bot"),
                _ if file_hints::is_denial(self.referee, &error.message) => error.help(
                    "this looks like a denial by the sandbox: a referee has no network, and can \
                     write only in its working folder. --no-sandbox turns it off",
                ),
                _ => error,
            });
        }
        let scores =
            Vec::from_iter(scores_in(&String::from_utf8_lossy(&self.printed)).take(players));
        if scores.len() < players {
            let found = text::counted(scores.len(), "score");
            let mut fault = format!("printed {found} for {players} players");
            if !self.printed.trim_ascii().is_empty() {
                fault += &format!(", in `{}`", escape::brief(self.printed.trim_ascii(), 80));
            }
            return Err(self.fault(&fault).help(
                "it must print a whole number for each, on lines that hold nothing else; check \
                 `players` under [game] too",
            ));
        }
        if !has_started_any {
            return Err(self
                .fault("printed scores, but started no bot")
                .help("it must split the commands after -p1 and -p2 at spaces, and run them"));
        }
        Ok(scores)
    }

    fn judgement_of(&self, score: i64) -> Judgement {
        if score >= 0 {
            return Judgement {
                award: Some(Award::Score(score as f64)),
                ..Judgement::new(Verdict::Accepted, "")
            };
        }
        let fault =
            format!("got {score} from the referee, for a crash, a time-out or an illegal move");
        Judgement::new(Verdict::RuntimeError, followed_by(&fault, &self.remarks()))
    }

    fn fault(&self, fault: &str) -> Error {
        Error::new(format!("the referee {}", followed_by(fault, &self.remarks())))
    }

    /// The referee's standard error, without the line in which Java repeats our options.
    fn remarks(&self) -> String {
        let echo = format!("Picked up {}: {}\n", JAVA_OPTIONS.0, JAVA_OPTIONS.1);
        let log = String::from_utf8_lossy(&self.finished.log).replace(&echo, "");
        self.referee.program.readable_message(log.as_bytes())
    }
}

/// The numbers on those lines that hold nothing but whole numbers. Any other line is a remark.
fn scores_in(printed: &str) -> impl Iterator<Item = i64> {
    let numbers =
        |line: &str| line.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>();
    printed.lines().flat_map(numbers).flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_read_from_among_other_lines() {
        let scores = |printed| Vec::from_iter(scores_in(printed));
        assert_eq!(scores("WARNING: 3\n2 players\n\n10\r\n-1\nseed=7"), [10, -1]);
        assert_eq!(scores("4 5"), [4, 5]);
        assert_eq!(scores("null\n1.5\n"), [0; 0]);
    }
}
