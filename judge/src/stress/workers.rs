//! Tries many inputs at once, and gives the result that trying them one by one would.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use base::error::Result;
use base::threads::{self, lock};
use engine::Engine;
use engine::schedule::WORKERS_PER_JOB;
use runner::{Cancel, Pool};

use super::programs::Programs;
use super::worker::StressWorker;

pub struct StressWorkers<'a> {
    engine: &'a Engine<'a>,
    workers: Vec<Mutex<StressWorker<'a>>>,
}

impl<'a> StressWorkers<'a> {
    pub fn new(engine: &'a Engine<'a>, pool: &'a Pool, programs: &'a Programs<'a>) -> Result<Self> {
        let worker = |_| StressWorker::new(programs, pool, engine.cache.scratch()?).map(Mutex::new);
        let workers = (0..pool.jobs() * WORKERS_PER_JOB).map(worker).collect::<Result<_>>()?;
        Ok(Self { engine, workers })
    }

    /// Tries `items` until `test` finds something, and returns the findings in the items' order.
    ///
    /// Every earlier item is tried to its end, and every later one is cancelled, so the first
    /// finding is the same on any number of cores. Whether there are further ones depends on
    /// timing.
    pub fn try_until_found<Item, Found: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        test: impl Fn(&mut StressWorker<'a>, Item, Cancel<'_>) -> Option<Found> + Sync,
    ) -> Result<Vec<Found>> {
        let items = Mutex::new((0..).zip(items).fuse());
        let findings = Mutex::new(Vec::new());
        let first_found = AtomicU64::new(u64::MAX);
        let next_item = || {
            if first_found.load(Relaxed) != u64::MAX || self.engine.is_stopped() {
                return None;
            }
            lock(&items).next()
        };
        threads::run_in_parallel(self.workers.len(), self.workers.len(), |queue| {
            let Some(worker_index) = queue.take() else { return Ok(()) };
            let worker = &mut lock(&self.workers[worker_index]);
            while let Some((index, item)) = next_item() {
                let cancel = || first_found.load(Relaxed) < index || self.engine.is_stopped();
                if let Some(found) = test(worker, item, &cancel) {
                    first_found.fetch_min(index, Relaxed);
                    lock(&findings).push((index, found));
                }
            }
            Ok(())
        })?;
        let mut findings = std::mem::take(&mut *lock(&findings));
        findings.sort_by_key(|&(index, _)| index);
        Ok(findings.into_iter().map(|(_, found)| found).collect())
    }

    /// Does `work` with nothing else running.
    pub fn run_alone<T>(&self, work: impl FnOnce(&mut StressWorker<'a>, Cancel<'_>) -> T) -> T {
        work(&mut lock(&self.workers[0]), &|| self.engine.is_stopped())
    }
}
