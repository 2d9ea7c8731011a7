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

    /// Puts `items` to `test` until one gives a hit. All before it are seen through, and all after
    /// it are cancelled, so the first hit is the same on any number of cores. Any further hits came
    /// in by chance, and follow it in order.
    pub fn race<Item, Hit: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        test: impl Fn(&mut StressWorker<'a>, Item, Cancel<'_>) -> Option<Hit> + Sync,
    ) -> Result<Vec<Hit>> {
        let queue = Mutex::new((0..).zip(items).fuse());
        let (hits, earliest) = (Mutex::new(Vec::new()), AtomicU64::new(u64::MAX));
        let next = || {
            let is_open = earliest.load(Relaxed) == u64::MAX && !self.engine.is_stopped();
            is_open.then(|| lock(&queue).next()).flatten()
        };
        threads::run_in_parallel(self.workers.len(), self.workers.len(), |queue| {
            let Some(turn) = queue.take() else { return Ok(()) };
            let worker = &mut lock(&self.workers[turn]);
            while let Some((place, item)) = next() {
                let cancel = || earliest.load(Relaxed) < place || self.engine.is_stopped();
                if let Some(hit) = test(worker, item, &cancel) {
                    earliest.fetch_min(place, Relaxed);
                    lock(&hits).push((place, hit));
                }
            }
            Ok(())
        })?;
        let mut hits = std::mem::take(&mut *lock(&hits));
        hits.sort_by_key(|&(place, _)| place);
        Ok(hits.into_iter().map(|(_, hit)| hit).collect())
    }

    /// Does `work` with nothing else running.
    pub fn alone<T>(&self, work: impl FnOnce(&mut StressWorker<'a>, Cancel<'_>) -> T) -> T {
        work(&mut lock(&self.workers[0]), &|| self.engine.is_stopped())
    }
}
