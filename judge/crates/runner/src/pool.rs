//! The entry point: runs programs and dialogues, a limited number at once.

use std::sync::OnceLock;

use base::error::Result;

use crate::core_slots::CoreSlots;
use crate::dialogue::{Dialogue, DialogueResult};
use crate::launch::Launch;
use crate::running::Running;
use crate::system::{self, Confinement, Launcher};

/// A pool runs at most `jobs` programs at once. Further requests wait their turn in order.
pub struct Pool {
    jobs: usize,
    confinement: Confinement,
    launcher: Launcher,
    /// Interactors have their own queue, so that none waits behind the solution that needs it.
    interactor_launcher: OnceLock<Result<Launcher>>,
    core_slots: OnceLock<CoreSlots>,
}

impl Pool {
    /// The programs of a confined pool should also be launched with a sandbox, for their files.
    pub fn new(jobs: usize, confinement: Confinement) -> Result<Self> {
        Ok(Self {
            jobs,
            confinement,
            launcher: Launcher::new(jobs, confinement)?,
            interactor_launcher: OnceLock::new(),
            core_slots: OnceLock::new(),
        })
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    /// Prepares for the first program in the background. The first request reports any failure.
    pub fn warm_up(&self) {
        self.launcher.warm_up();
    }

    /// Makes later programs start sooner, which suits a long series of runs. The price is that the
    /// smallest memory figure that can be measured becomes higher.
    pub fn prefer_fast_start(&self) {
        self.launcher.prefer_fast_start();
    }

    /// Queues a program, and returns without waiting for it to start.
    pub fn start<'a>(&'a self, launch: Launch<'a, '_>) -> Result<Running<'a>> {
        Running::start(&self.launcher, launch, None)
    }

    /// Runs a solution with its interactor, and waits for both to end.
    pub fn run_dialogue(&self, dialogue: Dialogue<'_>) -> Result<DialogueResult> {
        // Waking a program on another core costs several times more, and is charged to the program
        // that wakes it. So both programs run on one core.
        let core_slot = self.core_slots().take();
        dialogue.run(&self.launcher, self.interactor_launcher()?, core_slot.core)
    }

    fn interactor_launcher(&self) -> Result<&Launcher> {
        let create = || Launcher::new(self.jobs, self.confinement);
        self.interactor_launcher.get_or_init(create).as_ref().map_err(Clone::clone)
    }

    fn core_slots(&self) -> &CoreSlots {
        self.core_slots.get_or_init(|| CoreSlots::new(self.jobs, &system::usable_cores()))
    }
}
