//! Decides when a referee may start its bots directly, and not through scripts.
//!
//! A script tells which process is which bot, and keeps the bot's standard error. But it costs a
//! shell for each bot, which is a third of a game between quick programs.

use std::ffi::OsString;
use std::time::Duration;

use model::Rules;
use runner::{Finished, StartScripts};

use super::runnable::Runnable;

/// In a game that takes more CPU time than this, the scripts' share is slight.
const BRIEF_GAME: Duration = Duration::from_millis(20);

/// What a worker has seen of games. The first game always has scripts, since only they show that
/// the referee starts its bots at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PastGames {
    None,
    AllBrief,
    NotAllBrief,
}

impl PastGames {
    pub fn add(&mut self, game: &Finished, bots: &[&Runnable]) {
        let is_brief = game.usage.cpu <= BRIEF_GAME && has_no_process_over_limit(game, bots);
        *self =
            if is_brief && *self != Self::NotAllBrief { Self::AllBrief } else { Self::NotAllBrief };
    }
}

/// Whether each bot kept its limits, whichever of the game's processes it was.
pub(super) fn has_no_process_over_limit(game: &Finished, bots: &[&Runnable]) -> bool {
    game.descendants.iter().all(|process| {
        bots.iter()
            .all(|bot| process.cpu <= bot.limits.time && process.memory <= bot.limits.memory.0)
    })
}

/// The command line of each bot, unless one needs a script to give it its arguments or variables.
pub(super) fn command_lines(referee: &Runnable, bots: &[&Runnable]) -> Option<Vec<OsString>> {
    let inherited = referee.command(&Rules::default(), Vec::new()).environment;
    let command_line = |bot: &&Runnable| {
        let own = bot.command(&Rules::default(), Vec::new());
        if own.environment == inherited { StartScripts::direct_command_line(&own) } else { None }
    };
    bots.iter().map(command_line).collect()
}
