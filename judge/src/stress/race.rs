//! Tries many things at once, with the result of trying them one by one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::desk::Desk;
use super::programs::Programs;
use crate::error::Result;
use crate::process::{Cancel, Pool};
use crate::schedule::{Engine, STATIONS_PER_JOB};
use crate::threads::{self, lock};

pub struct Crew<'a> {
    engine: &'a Engine<'a>,
    desks: Vec<Mutex<Desk<'a>>>,
}

impl<'a> Crew<'a> {
    pub fn new(engine: &'a Engine<'a>, pool: &'a Pool, programs: &'a Programs<'a>) -> Result<Self> {
        let desk = |_| Desk::new(programs, pool, engine.cache.scratch()?).map(Mutex::new);
        let desks = (0..pool.jobs() * STATIONS_PER_JOB).map(desk).collect::<Result<_>>()?;
        Ok(Self { engine, desks })
    }

    /// Puts `items` to `test` until one gives a hit. All before it are seen through, and all after
    /// it are cancelled, so the first hit is the same on any number of cores. Any further hits came
    /// in by chance, and follow it in order.
    pub fn race<Item, Hit: Send>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        test: impl Fn(&mut Desk<'a>, Item, Cancel<'_>) -> Option<Hit> + Sync,
    ) -> Result<Vec<Hit>> {
        let queue = Mutex::new((0..).zip(items).fuse());
        let (hits, earliest) = (Mutex::new(Vec::new()), AtomicU64::new(u64::MAX));
        let next = || {
            let is_open = earliest.load(Relaxed) == u64::MAX && !self.engine.is_stopped();
            is_open.then(|| lock(&queue).next()).flatten()
        };
        threads::share(self.desks.len(), self.desks.len(), |turns| {
            let Some(turn) = turns.take() else { return Ok(()) };
            let desk = &mut lock(&self.desks[turn]);
            while let Some((place, item)) = next() {
                let cancel = || earliest.load(Relaxed) < place || self.engine.is_stopped();
                if let Some(hit) = test(desk, item, &cancel) {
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
    pub fn alone<T>(&self, work: impl FnOnce(&mut Desk<'a>, Cancel<'_>) -> T) -> T {
        work(&mut lock(&self.desks[0]), &|| self.engine.is_stopped())
    }
}
