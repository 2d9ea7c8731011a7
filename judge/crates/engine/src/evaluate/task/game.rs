//! A game as a case: the bot takes every seat, and passes if it fails in none.

use base::error::Result;
use model::Verdict;
use runner::Cancel;

use crate::evaluate::case::CaseOnDisk;
use crate::evaluate::judgement::JudgedRun;
use crate::evaluate::referee::{self, seed_of};
use crate::evaluate::setup::JudgingSetup;
use crate::evaluate::worker::Worker;

pub fn run(
    worker: &mut Worker<'_>,
    setup: JudgingSetup<'_>,
    players: usize,
    case: &CaseOnDisk,
    cancel: Cancel<'_>,
) -> Result<Option<JudgedRun>> {
    let bots = vec![setup.solution; players];
    let seats = referee::play(worker, setup.helpers, &bots, seed_of(case)?, cancel)?;
    let has_failed = |seat: &JudgedRun| seat.judgement.verdict != Verdict::Accepted;
    // Of equal seats the last would be chosen, so they are taken in reverse.
    let seats = seats.into_iter().flatten().rev();
    let mut worst = seats.max_by_key(|seat| (has_failed(seat), seat.finished.usage.cpu));
    if let Some(seat) = &mut worst {
        // A score against itself says nothing of a bot.
        seat.judgement.score = None;
    }
    Ok(worst)
}
