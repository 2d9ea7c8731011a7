//! What the search and the shrinking of one stress test share.

use std::sync::Mutex;

use base::error::Result;
use base::threads::lock;
use engine::Engine;
use model::{Event, Notice, Reporter, StressProgress};

use super::options::StressOptions;
use super::programs::Programs;
use super::workers::StressWorkers;

pub struct StressTest<'a, 'r> {
    pub options: &'a StressOptions,
    pub engine: &'a Engine<'a>,
    pub programs: &'a Programs<'a>,
    pub workers: StressWorkers<'a>,
    pub reporter: Mutex<&'r mut dyn Reporter>,
}

impl StressTest<'_, '_> {
    pub fn notice(&self, notice: Notice) -> Result<()> {
        lock(&self.reporter).notice(notice)
    }

    pub fn progress(&self, progress: StressProgress) -> Result<()> {
        lock(&self.reporter).emit(Event::Stress(progress))
    }
}
