//! What only an HTML report shows: answers, more transcripts, and pictures.
//!
//! Whatever takes a run comes after the last verdict, so that it can change none, and so that the
//! limited room can go to the failures.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use base::error::Result;
use base::threads::{self, lock};
use model::{
    Bytes, CaseResult, Event, Evidence, Limits, Place, ProblemResult, Reporter, Verdict,
    by_interest,
};
use runner::Pool;

use super::build::announce;
use super::prepare::{Job, Work};
use super::{Engine, tell};
use crate::evaluate::{Runnable, Worker, sample_of_case_file};
use crate::toolchain::{BuildRequest, does_not_compile};

/// An accepted case has evidence if it is among this many of its solution's first.
pub const ACCEPTED: usize = 200;
const TRANSCRIPTS: usize = 24;
const PICTURES: usize = 120;
const LARGEST_PICTURE: Bytes = Bytes::mib(1);
const ALL_PICTURES: Bytes = Bytes::mib(4);
/// For the outputs that wait to be drawn: this much of unexpected failures, and as much of others.
const WAITING: Bytes = Bytes::mib(256);

pub struct Exhibits<'a> {
    engine: &'a Engine<'a>,
    waiting: Mutex<BTreeMap<Place, PathBuf>>,
    waiting_bytes: [AtomicU64; 2],
    picture_bytes: AtomicU64,
}

/// A problem's picture program.
struct Painter {
    program: Runnable,
    /// One that has run out of time would most likely do so again, for each picture.
    is_too_slow: AtomicBool,
}

impl<'a> Exhibits<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        let (waiting, waiting_bytes, picture_bytes) = Default::default();
        Self { engine, waiting, waiting_bytes, picture_bytes }
    }

    /// Takes what will be needed of the case that `worker` has just judged.
    pub fn gather(
        &self,
        worker: &mut Worker<'_>,
        work: &Work,
        place: Place,
        evidence: &mut Evidence,
        is_unexpected: bool,
    ) {
        let (answer, raw) = (work.cases[place.case].answer.as_deref(), work.problem.io.raw);
        evidence.answer = answer.and_then(|answer| sample_of_case_file(answer, raw).ok());
        let (used, size) = (&self.waiting_bytes[usize::from(is_unexpected)], evidence.output.size);
        let take_room = |used| Some(used + size.0).filter(|&all| all <= WAITING.0);
        if !matches!(work.problem.picture, Ok(None))
            && used.fetch_update(Relaxed, Relaxed, take_room).is_ok()
            && let Ok(path) = self.engine.cache.scratch().map(|scratch| scratch.new_path())
            && worker.copy_output(&path, raw).is_ok()
        {
            lock(&self.waiting).insert(place, path);
        }
    }

    /// Adds transcripts and pictures to the cases of most interest.
    pub fn complete(
        self,
        pool: &Pool,
        jobs: &[Job],
        results: &mut [ProblemResult],
        reporter: &mut dyn Reporter,
    ) -> Result<()> {
        let work_of = |place: Place| jobs[place.problem].work.as_ref().expect("its case ran");
        let mut places = by_interest(results);
        places.retain(|place| place.of(results).evidence.is_some());
        let cancel = &|| self.engine.is_stopped();

        let talks = places.iter().filter(|&&place| work_of(place).interactor.is_some());
        let talks: Vec<Place> = talks.take(TRANSCRIPTS).copied().collect();
        self.amend("Recording", pool, &talks, results, reporter, |worker, place, result| {
            let work = work_of(place);
            let is_wanted = result.evidence.as_ref().is_some_and(|it| it.transcript.is_none());
            if let Some(solution) = work.solutions[place.solution].as_ref().filter(|_| is_wanted) {
                worker.transcribe(work.trial(solution), &work.cases[place.case], result, cancel);
            }
        })?;

        let outputs = std::mem::take(&mut *lock(&self.waiting));
        places.retain(|place| outputs.contains_key(place));
        let works = places.iter().map(|&place| (place.problem, work_of(place))).collect();
        let painters = self.painters(works, reporter)?;
        places.retain(|place| painters.contains_key(&place.problem));
        places.truncate(PICTURES);
        self.amend("Drawing", pool, &places, results, reporter, |worker, place, result| {
            let (work, painter) = (work_of(place), &painters[&place.problem]);
            if painter.is_too_slow.load(Relaxed)
                || self.picture_bytes.load(Relaxed) > ALL_PICTURES.0
            {
                return;
            }
            let (case, raw) = (&work.cases[place.case], work.problem.io.raw);
            let picture = match worker.draw(&painter.program, case, &outputs[&place], raw, cancel) {
                Ok(Ok(svg)) => Ok(svg),
                Ok(Err(fault)) => {
                    painter.is_too_slow.fetch_or(fault.verdict == Verdict::TimeLimit, Relaxed);
                    Err(format!("the picture program {}", fault.message))
                }
                Err(error) => Err(error.message),
            };
            self.picture_bytes.fetch_add(picture.as_ref().map_or(0, Vec::len) as u64, Relaxed);
            if let Some(evidence) = &mut result.evidence {
                evidence.picture = Some(picture);
            }
        })
    }

    /// Builds the picture programs of these problems. One that cannot be had is only a notice.
    fn painters(
        &self,
        works: BTreeMap<usize, &Work>,
        reporter: &mut dyn Reporter,
    ) -> Result<BTreeMap<usize, Painter>> {
        let order = |work: &&Work| {
            let source = work.problem.picture.as_ref().ok()?.as_ref()?;
            Some(self.engine.helper_order(&work.problem, source))
        };
        let orders: Vec<BuildRequest> = works.values().filter_map(order).collect();
        let built = self.engine.build_all(&orders, reporter)?;
        announce(&orders, &built, reporter)?;

        let mut built = orders.iter().zip(built);
        let mut painters = BTreeMap::new();
        for (number, Work { problem, .. }) in works {
            let program = problem.picture.clone().and_then(|_| {
                let (order, built) = built.next().expect("there is an order for each source");
                built?.map_err(|errors| does_not_compile(&order.source, &errors))
            });
            match program {
                Ok(program) => {
                    let limits = Limits { output: LARGEST_PICTURE, ..problem.limits };
                    let program = Runnable::helper(program, limits, self.engine.options.sandbox);
                    painters.insert(number, Painter { program, is_too_slow: false.into() });
                }
                Err(error) => {
                    let notice = format!("{} gets no pictures: {error}", problem.name);
                    tell(reporter, Event::Notice(&notice))?;
                }
            }
        }
        Ok(painters)
    }

    /// Has `change` work on the result at each of `places`, on all cores.
    fn amend(
        &self,
        activity: &str,
        pool: &Pool,
        places: &[Place],
        results: &mut [ProblemResult],
        reporter: &mut dyn Reporter,
        change: impl Fn(&mut Worker<'_>, Place, &mut CaseResult) + Sync,
    ) -> Result<()> {
        if places.is_empty() {
            return Ok(());
        }
        tell(reporter, Event::Stage { activity, steps: places.len() })?;
        let shared = Mutex::new((results, reporter));
        threads::share(places.len(), pool.jobs(), |turns| {
            let mut worker = Worker::new(pool, self.engine.cache.scratch()?)?;
            while let Some(turn) = turns.take().filter(|_| !self.engine.is_stopped()) {
                let place = places[turn];
                let mut result = place.of(lock(&shared).0).clone();
                change(&mut worker, place, &mut result);
                let (results, reporter) = &mut *lock(&shared);
                *place.of_mut(results) = result;
                tell(*reporter, Event::Step)?;
            }
            Ok(())
        })
    }
}
