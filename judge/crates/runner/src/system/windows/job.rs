//! The worker's side of one program, which another thread supervises.

use std::io;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

use super::files::FolderHandle;
use super::launcher::Launcher;
use super::meter::Meter;
use super::poll::Interest;
use super::supervise::{self, Plan, Progress};
use crate::system::outcome::Outcome;
use crate::system::request::{Side, StartRequest};

/// A program that is queued, running or ended, with all the processes that it starts.
pub struct Job<'a> {
    _launcher: &'a Launcher,
    progress: Arc<Progress>,
    is_asked_about_blocking: bool,
    outcome: Option<Outcome>,
}

impl<'a> Job<'a> {
    /// Queues the program.
    pub fn start(
        launcher: &'a Launcher,
        request: StartRequest<'_, FolderHandle>,
    ) -> io::Result<Self> {
        let plan = Plan {
            command: request.command.clone(),
            folder: request.folder.to_owned(),
            scratch: request.scratch_path.to_owned(),
            side: request.side,
        };
        let streams = request.streams;
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let place = launcher.enqueue();
        std::thread::Builder::new().spawn(move || {
            place.wait_for_turn();
            let exit = supervise::run(&plan, streams, &shared);
            shared.finish(
                exit.map_or_else(|error| Outcome::CannotRun(error.to_string()), Outcome::Ended),
            );
        })?;
        Ok(Self { _launcher: launcher, progress, is_asked_about_blocking: false, outcome: None })
    }

    /// Returns `None` until the program and all its descendants have ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Returns `None` until the program has started.
    pub fn meter(&self) -> Option<Meter> {
        self.progress.has_started.load(Ordering::Acquire).then_some(Meter)
    }

    /// Starts killing the program. Its outcome arrives as usual.
    pub fn kill(&self) {
        self.progress.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the program has been seen to block since the first call of this method.
    pub fn has_blocked(&mut self) -> bool {
        if !std::mem::replace(&mut self.is_asked_about_blocking, true) {
            self.progress.still_scans.store(0, Ordering::Relaxed);
        }
        self.progress.is_still()
    }

    /// Tells the supervisor which program is the other in this one's dialogue.
    pub fn follow_partner(&mut self, partner: &Job<'_>) {
        self.progress.partner.get_or_init(|| Arc::downgrade(&partner.progress));
    }

    /// Windows does not show who holds a pipe. The interactor is assumed to have closed its output
    /// once both sides are blocked, since a wrong guess only lets that see its exit sooner.
    pub fn has_seen_output_close(&self, side: Side) -> bool {
        let partner = self.progress.partner.get().and_then(Weak::upgrade);
        side == Side::Interactor
            && self.progress.is_still()
            && partner.is_some_and(|partner| partner.is_still())
    }

    /// When a poll finds this interest ready, the caller must call [`Self::handle_ready`].
    pub fn interest(&self) -> Interest<'_> {
        Interest::Flag(&self.progress.has_news)
    }

    pub fn handle_ready(&mut self) -> io::Result<()> {
        self.progress.has_news.swap(false, Ordering::AcqRel);
        self.outcome = self.progress.outcome.get().cloned();
        Ok(())
    }

    /// A supervisor cannot be lost, so there is nothing to check.
    pub fn handle_timeout(&mut self) -> io::Result<()> {
        Ok(())
    }
}
