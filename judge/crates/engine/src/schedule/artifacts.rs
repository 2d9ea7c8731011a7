//! What only an HTML report shows: answers, whole inputs, more transcripts, and pictures.
//!
//! Whatever takes a run comes after the last verdict, so that it can change none, and so that the
//! limited room can go to the failures.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use base::error::Result;
use base::text::open_case_file;
use base::threads::{self, lock};
use model::{
    Bytes, CaseId, CaseResult, Event, Expectation, Notice, ProblemResult, Reporter, Role, Stage,
    Verdict, cases_by_priority,
};
use runner::Pool;

use super::prepare::{BuiltProblem, PreparedProblem};
use crate::context::Engine;
use crate::evaluate::{self, BuiltHelpers, Captured, Worker, preview_of_case_file};
use crate::programs::{self, ProgramList};

/// An accepted case has evidence if it is among this many of its solution's first.
pub const ACCEPTED_WITH_EVIDENCE: usize = 200;
const LARGEST_WHOLE_INPUT: Bytes = Bytes::mib(1);
const ALL_WHOLE_INPUTS_LIMIT: Bytes = Bytes::mib(2);
const MAX_TRANSCRIPTS: usize = 24;
const MAX_PICTURES: usize = 120;
const ALL_PICTURES_LIMIT: Bytes = Bytes::mib(4);
/// The outputs that wait to be drawn may take this much for unexpected failures, and as much for
/// other cases.
const WAITING_LIMIT: Bytes = Bytes::mib(256);

pub struct ReportArtifacts<'a> {
    engine: &'a Engine<'a>,
    /// The copies of the outputs that wait to be drawn.
    outputs: Mutex<BTreeMap<CaseId, PathBuf>>,
    unexpected_output_bytes: AtomicU64,
    other_output_bytes: AtomicU64,
}

struct PictureProgram {
    built: BuiltHelpers,
    /// A program that has run out of time would most likely do so again, for each picture.
    has_timed_out: AtomicBool,
}

impl<'a> ReportArtifacts<'a> {
    pub fn new(engine: &'a Engine<'a>) -> Self {
        Self {
            engine,
            outputs: Mutex::default(),
            unexpected_output_bytes: AtomicU64::new(0),
            other_output_bytes: AtomicU64::new(0),
        }
    }

    /// Takes what will be needed of the case that `worker` has just judged.
    pub fn gather(
        &self,
        worker: &mut Worker<'_>,
        ready: &BuiltProblem,
        id: CaseId,
        result: &mut CaseResult,
        expectation: Expectation,
    ) {
        let Some(evidence) = &mut result.evidence else { return };
        let is_unexpected = expectation.is_broken_by(result.verdict);
        let problem = &ready.plan.problem;
        let input = &ready.cases[id.case].input;
        if !self.engine.cache.scratch().is_ok_and(|scratch| scratch.holds(input)) {
            evidence.input_file = Some(input.clone());
        }
        let answer = ready.cases[id.case].answer.as_deref();
        evidence.answer =
            answer.and_then(|answer| preview_of_case_file(answer, problem.io.raw).ok());

        let used =
            if is_unexpected { &self.unexpected_output_bytes } else { &self.other_output_bytes };
        let reserve =
            |used| Some(used + evidence.output.size.0).filter(|&all| all <= WAITING_LIMIT.0);
        if !matches!(problem.helpers.picture, Ok(None))
            && used.fetch_update(Relaxed, Relaxed, reserve).is_ok()
            && let Ok(path) = self.engine.cache.scratch().map(|scratch| scratch.new_path())
            && worker.copy_output(&path, problem.io.raw).is_ok()
        {
            lock(&self.outputs).insert(id, path);
        }
    }

    /// Adds whole inputs, transcripts and pictures to the cases of most interest.
    pub fn complete(
        self,
        pool: &Pool,
        problems: &[PreparedProblem],
        results: &mut [ProblemResult],
        reporter: &mut dyn Reporter,
    ) -> Result<()> {
        let mut cases = cases_by_priority(results);
        cases.retain(|id| id.result_in(results).evidence.is_some());
        let mut run = FinishedRun { engine: self.engine, pool, problems, results, reporter };
        run.read_whole_inputs(&cases);
        run.record_transcripts(&cases)?;
        run.draw_pictures(cases, &lock(&self.outputs))
    }
}

/// A run that has all its verdicts, and whose results are being added to.
struct FinishedRun<'a> {
    engine: &'a Engine<'a>,
    pool: &'a Pool,
    problems: &'a [PreparedProblem],
    results: &'a mut [ProblemResult],
    reporter: &'a mut dyn Reporter,
}

impl FinishedRun<'_> {
    fn read_whole_inputs(&mut self, cases: &[CaseId]) {
        let mut room = ALL_WHOLE_INPUTS_LIMIT.0;
        for id in cases {
            let ready = ready(self.problems, id.problem);
            let result = id.result_in_mut(self.results);
            let Some(evidence) = &mut result.evidence else { continue };
            let limit = room.min(LARGEST_WHOLE_INPUT.0);
            if result.verdict == Verdict::Accepted
                || evidence.input.is_whole()
                || evidence.input.size.0 > limit
            {
                continue;
            }
            let mut text = Vec::new();
            let file = open_case_file(&ready.cases[id.case].input, ready.plan.problem.io.raw);
            let read = file.and_then(|file| file.take(limit + 1).read_to_end(&mut text));
            if read.is_ok_and(|length| length as u64 <= limit) {
                room -= text.len() as u64;
                evidence.whole_input = Some(text);
            }
        }
    }

    fn record_transcripts(&mut self, cases: &[CaseId]) -> Result<()> {
        let Self { engine, problems, .. } = *self;
        let is_interactive =
            |id: &CaseId| ready(problems, id.problem).plan.problem.task.is_interactive();
        let cases: Vec<CaseId> =
            cases.iter().copied().filter(is_interactive).take(MAX_TRANSCRIPTS).collect();
        self.update_results(Stage::Recording, &cases, |worker, id, result| {
            let ready = ready(problems, id.problem);
            if result.evidence.as_ref().is_some_and(|it| it.transcript.is_none())
                && let Some(setup) = ready.setup(id.solution)
            {
                evaluate::transcribe(worker, setup, &ready.cases[id.case], result, &|| {
                    engine.is_stopped()
                });
            }
        })
    }

    fn draw_pictures(
        &mut self,
        mut cases: Vec<CaseId>,
        outputs: &BTreeMap<CaseId, PathBuf>,
    ) -> Result<()> {
        let Self { engine, problems, .. } = *self;
        cases.retain(|id| outputs.contains_key(id));
        let programs = self.build_picture_programs(cases.iter().map(|id| id.problem).collect())?;
        cases.retain(|id| programs.contains_key(&id.problem));
        cases.truncate(MAX_PICTURES);

        let bytes_drawn = AtomicU64::new(0);
        self.update_results(Stage::Drawing, &cases, |worker, id, result| {
            let ready = ready(problems, id.problem);
            let PictureProgram { built, has_timed_out } = &programs[&id.problem];
            let (Some(program), Some(evidence)) = (built.get(Role::Picture), &mut result.evidence)
            else {
                return;
            };
            if has_timed_out.load(Relaxed) || bytes_drawn.load(Relaxed) > ALL_PICTURES_LIMIT.0 {
                return;
            }
            let case = &ready.cases[id.case];
            let raw = ready.plan.problem.io.raw;
            let drawn =
                evaluate::draw(worker, program, case, &outputs[&id], raw, &|| engine.is_stopped());
            evidence.picture = Some(match drawn {
                Ok(Captured::Output(svg)) => {
                    bytes_drawn.fetch_add(svg.len() as u64, Relaxed);
                    Ok(svg)
                }
                Ok(Captured::Failed(failure)) => {
                    has_timed_out.fetch_or(failure.verdict == Verdict::TimeLimit, Relaxed);
                    Err(format!("the picture program {}", failure.message))
                }
                Err(error) => Err(error.message),
            });
        })
    }

    /// A picture program that cannot be built gets only a notice, since the verdicts stand.
    fn build_picture_programs(
        &mut self,
        indices: BTreeSet<usize>,
    ) -> Result<BTreeMap<usize, PictureProgram>> {
        let plans: Vec<_> =
            indices.iter().map(|&index| &ready(self.problems, index).plan).collect();
        let lists = plans.iter().map(|plan| {
            let sources = plan.problem.helpers.picture.iter().flatten();
            let helpers = sources.map(|source| (Role::Picture, source.clone())).collect();
            ProgramList { helpers, limits: plan.limits, ..ProgramList::default() }
        });
        let built = programs::build_all(self.engine, &Vec::from_iter(lists), self.reporter)?;

        let mut programs = BTreeMap::new();
        for ((index, plan), built) in indices.into_iter().zip(plans).zip(built) {
            match plan.problem.helpers.picture.clone().and(built) {
                Ok(built) => {
                    let has_timed_out = AtomicBool::new(false);
                    programs.insert(index, PictureProgram { built: built.helpers, has_timed_out });
                }
                Err(error) => {
                    self.reporter
                        .notice(Notice::NoPictures { problem: plan.problem.name.clone(), error })?;
                }
            }
        }
        Ok(programs)
    }

    /// Has `change` work on the result of each of `cases`, on all cores.
    fn update_results(
        &mut self,
        stage: Stage,
        cases: &[CaseId],
        change: impl Fn(&mut Worker<'_>, CaseId, &mut CaseResult) + Sync,
    ) -> Result<()> {
        if cases.is_empty() {
            return Ok(());
        }
        let Self { engine, pool, .. } = *self;
        self.reporter.emit(Event::StageStarted { stage, steps: cases.len() })?;
        let results = Mutex::new(&mut *self.results);
        let reporter = Mutex::new(&mut *self.reporter);
        threads::run_in_parallel(cases.len(), pool.jobs(), |queue| {
            let mut worker = Worker::new(pool, engine.cache.scratch()?)?;
            while !engine.is_stopped()
                && let Some(index) = queue.take()
            {
                let id = cases[index];
                let mut result = id.result_in(&lock(&results)).clone();
                change(&mut worker, id, &mut result);
                *id.result_in_mut(&mut lock(&results)) = result;
                lock(&reporter).emit(Event::StepFinished)?;
            }
            Ok(())
        })
    }
}

fn ready(problems: &[PreparedProblem], index: usize) -> &BuiltProblem {
    problems[index].ready.as_ref().expect("a problem with results was ready to run")
}
