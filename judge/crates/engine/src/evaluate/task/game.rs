//! A game as a case: the bot takes every seat, and passes if it fails in none.

use base::error::Result;
use model::Verdict;
use runner::Cancel;

use crate::evaluate::case::CaseOnDisk;
use crate::evaluate::helper::has_uncaught_exception;
use crate::evaluate::judgement::JudgedRun;
use crate::evaluate::referee::{self, seed_of};
use crate::evaluate::setup::JudgingSetup;
use crate::evaluate::worker::Worker;

const UNPUNISHED_CRASH: &str = "the bot had an uncaught exception, but no negative score; that is \
                                harmless only if the game was already over";

pub fn run(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    players: usize,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<JudgedRun>> {
    let bots = vec![setup.solution; players];
    let seats = referee::play(worker, setup.helpers, &bots, seed_of(case)?, cancel)?;
    let seats = seats.into_iter().flatten().map(|mut seat| {
        // A score against itself says nothing of a bot.
        let has_score = seat.judgement.award.take().is_some();
        if has_score && has_uncaught_exception(setup.solution, &seat.finished.log) {
            seat.judgement = seat.judgement.hint(UNPUNISHED_CRASH);
        }
        seat
    });
    let rank = |JudgedRun { finished, judgement }: &JudgedRun| {
        (judgement.verdict != Verdict::Accepted, judgement.hint.is_some(), finished.usage.cpu)
    };
    // Of equal seats the last would be chosen, so they are taken in reverse.
    Ok(seats.rev().max_by_key(rank))
}
