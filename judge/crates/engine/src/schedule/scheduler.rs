//! Runs every step of every problem, on as many workers as keep the runners busy.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError, RwLock};

use base::error::Result;
use base::threads::{self, lock};
use model::{
    CaseId, CaseResult, Event, ProblemResult, Reporter, Role, SolutionResult, Stage, Verdict,
};
use runner::{Cancel, Pool};

use super::artifacts::{ACCEPTED_WITH_EVIDENCE, ReportArtifacts};
use super::collector::{Collector, StepResult};
use super::kept_outputs::KeptOutputs;
use super::policy::{CaseRun, Decision, History, Policy};
use super::prepare::{BuiltProblem, PreparedProblem};
use super::shortcuts::Stopped;
use crate::context::Engine;
use crate::evaluate::{self, CaseOnDisk, JudgingSetup, TentativeResult, Worker};

/// One worker prepares its next case while another's runs, so that no runner waits for the judge.
pub const WORKERS_PER_JOB: usize = 2;

/// A run of more steps than this is long enough for the cost of starting programs to show.
const FAST_START_MIN_STEPS: usize = 500;

enum Step<'a> {
    Validate { problem: usize, ready: &'a BuiltProblem, case: &'a CaseOnDisk },
    Judge { run: &'a SolutionRun<'a>, id: CaseId },
}

/// One solution on all the cases of its problem.
struct SolutionRun<'a> {
    /// The solution's index in its problem's result.
    index: usize,
    ready: &'a BuiltProblem,
    setup: JudgingSetup<'a>,
    result: &'a SolutionResult,
    history: Mutex<History>,
    stopped: Mutex<Stopped>,
    /// The one result of the cases that are the same, by the first of them.
    shared: HashMap<usize, Mutex<Option<CaseResult>>>,
}

struct Scheduler<'a> {
    engine: &'a Engine<'a>,
    policy: Policy,
    artifacts: Option<&'a ReportArtifacts<'a>>,
    kept_outputs: KeptOutputs<'a>,
    /// Every run holds this for reading, so whoever holds it for writing runs alone.
    exclusive_run: RwLock<()>,
}

pub fn judge_all(
    engine: &Engine<'_>,
    pool: &Pool,
    problems: &[PreparedProblem],
    stage: Stage,
    artifacts: Option<&ReportArtifacts<'_>>,
    reporter: &mut dyn Reporter,
) -> Result<Vec<ProblemResult>> {
    let runs: Vec<Vec<SolutionRun<'_>>> = problems.iter().map(solution_runs).collect();
    let steps = steps_of(problems, &runs);
    reporter.emit(Event::StageStarted { stage, steps: steps.len() })?;

    let policy = Policy {
        fail_fast: engine.options.fail_fast,
        runs_in_parallel: pool.jobs() > 1 && steps.len() > 1,
    };
    let problem_of_step = steps.iter().map(Step::problem).collect();
    let collector = Mutex::new(Collector::new(problems, problem_of_step, policy, reporter)?);
    let judged = problems.iter().filter_map(|it| Some(&it.ready.as_ref()?.plan));
    let scheduler = Scheduler {
        engine,
        policy,
        artifacts,
        kept_outputs: KeptOutputs::new(engine.cache, judged),
        exclusive_run: RwLock::new(()),
    };
    if steps.len() > FAST_START_MIN_STEPS {
        pool.prefer_fast_start();
    }
    threads::run_in_parallel(steps.len(), pool.jobs() * WORKERS_PER_JOB, |queue| {
        let mut worker = None;
        while let Some(index) = queue.take() {
            let worker = match &mut worker {
                Some(worker) => worker,
                None => worker.insert(Worker::new(pool, engine.cache.scratch()?)?),
            };
            let result = scheduler.perform(worker, &steps[index]);
            let reported = lock(&collector).accept(worker, index, result);
            reported.inspect_err(|_| engine.stop.store(true, Ordering::Relaxed))?;
        }
        Ok(())
    })?;
    Ok(collector.into_inner().unwrap_or_else(PoisonError::into_inner).into_results())
}

fn solution_runs(problem: &PreparedProblem) -> Vec<SolutionRun<'_>> {
    let Some(ready) = &problem.ready else { return Vec::new() };
    let runs = problem.result.solutions.iter().enumerate().filter_map(|(index, result)| {
        let setup = ready.setup(index)?;
        let firsts = (0..ready.cases.len()).filter_map(|case| ready.shortcuts.first_of_same(case));
        let shared = firsts.map(|first| (first, Mutex::default())).collect();
        let (history, stopped) = Default::default();
        Some(SolutionRun { index, ready, setup, result, history, stopped, shared })
    });
    runs.collect()
}

/// For each problem in turn, its inputs are validated and then each solution is judged.
fn steps_of<'a>(
    problems: &'a [PreparedProblem],
    runs: &'a [Vec<SolutionRun<'a>>],
) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    for (problem, (prepared, runs)) in problems.iter().zip(runs).enumerate() {
        let Some(ready) = &prepared.ready else { continue };
        if ready.helpers.get(Role::Validator).is_some() {
            steps.extend(ready.cases.iter().map(|case| Step::Validate { problem, ready, case }));
        }
        for run in runs {
            let ids =
                (0..ready.cases.len()).map(|case| CaseId { problem, solution: run.index, case });
            steps.extend(ids.map(|id| Step::Judge { run, id }));
        }
    }
    steps
}

impl Step<'_> {
    fn problem(&self) -> usize {
        match self {
            Self::Validate { problem, .. } => *problem,
            Self::Judge { id, .. } => id.problem,
        }
    }
}

impl Scheduler<'_> {
    fn perform(&self, worker: &mut Worker<'_>, step: &Step<'_>) -> StepResult {
        match *step {
            Step::Validate { ready, case, .. } => StepResult::Validated {
                case: case.clone(),
                invalid_reason: self.validate(worker, ready, case),
            },
            Step::Judge { run, id } => {
                StepResult::Judged { id, result: self.judge(worker, run, id) }
            }
        }
    }

    fn validate(
        &self,
        worker: &mut Worker<'_>,
        ready: &BuiltProblem,
        case: &CaseOnDisk,
    ) -> Result<Option<String>> {
        let _shared = self.exclusive_run.read();
        let cancel = &|| self.engine.is_stopped();
        if cancel() {
            return Ok(None);
        }
        let validation =
            evaluate::validate(worker, &ready.plan.problem, &ready.helpers, case, cancel)?;
        validation.invalid_reason(&case.input)
    }

    fn judge(&self, worker: &mut Worker<'_>, run: &SolutionRun<'_>, id: CaseId) -> CaseResult {
        let shortcuts = &run.ready.shortcuts;
        // The lock is held during the run, so that the same case elsewhere waits for its result.
        let mut shared = shortcuts.first_of_same(id.case).map(|first| lock(&run.shared[&first]));
        let result = match shared.as_deref() {
            Some(Some(known)) => {
                let case = &run.ready.cases[id.case];
                let mut result = CaseResult { name: case.name.clone(), ..known.clone() };
                result.give_points(case.rules.points);
                result
            }
            _ => self.judge_anew(worker, run, id),
        };
        if let Some(shared) = &mut shared
            && result.verdict != Verdict::Skipped
        {
            shared.get_or_insert_with(|| result.clone());
        }
        if result.verdict.is_failure() {
            shortcuts.note_failure(id.case, &mut lock(&run.stopped));
        }
        result
    }

    fn judge_anew(&self, worker: &mut Worker<'_>, run: &SolutionRun<'_>, id: CaseId) -> CaseResult {
        let cancel = &|| {
            self.engine.is_stopped()
                || !self.policy.wants(*lock(&run.history), id.case)
                || run.ready.shortcuts.stopped_by(id.case, &lock(&run.stopped)).is_some()
        };
        let (mut result, decision) = self.find_verdict(worker, run, id.case, cancel);
        self.save_output(worker, run, id, &mut result);
        // Only the first failure is shown in full, and recording one takes a second run.
        if decision == Decision::KeepAsFirstFailure {
            let _shared = self.exclusive_run.read();
            evaluate::transcribe(worker, run.setup, &run.ready.cases[id.case], &mut result, cancel);
        }
        result
    }

    /// Runs the case at `index` as often as the policy says.
    fn find_verdict(
        &self,
        worker: &mut Worker<'_>,
        run: &SolutionRun<'_>,
        index: usize,
        cancel: Cancel<'_>,
    ) -> (CaseResult, Decision) {
        let case = &run.ready.cases[index];
        let keeps_accepted_evidence = self.artifacts.is_some() && index < ACCEPTED_WITH_EVIDENCE;
        let mut run_case = || {
            if cancel() {
                return TentativeResult::cancelled(case);
            }
            evaluate::judge(
                worker,
                JudgingSetup { keeps_accepted_evidence, ..run.setup },
                case,
                cancel,
            )
        };
        let run_of = |tentative: &TentativeResult| CaseRun {
            case: index,
            verdict: tentative.result.verdict,
            is_borderline_tle: tentative.is_borderline_tle,
            ran_alone: false,
        };
        let decide = |case_run: CaseRun| {
            let mut history = lock(&run.history);
            let decision;
            (decision, *history) = self.policy.decide(run.result.expectation, *history, case_run);
            decision
        };

        let mut tentative = {
            let _shared = self.exclusive_run.read();
            run_case()
        };
        let mut decision = decide(run_of(&tentative));
        if decision == Decision::RerunAlone {
            let _exclusive = self.exclusive_run.write();
            // Another case may have proved the solution slow while this one waited for the lock.
            decision = decide(run_of(&tentative));
            if decision == Decision::RerunAlone {
                tentative = run_case();
                decision = decide(CaseRun { ran_alone: true, ..run_of(&tentative) });
            }
        }
        (tentative.result, decision)
    }

    /// Takes from the worker whatever the user or the HTML report will want of the output.
    fn save_output(
        &self,
        worker: &mut Worker<'_>,
        run: &SolutionRun<'_>,
        id: CaseId,
        result: &mut CaseResult,
    ) {
        let expectation = run.result.expectation;
        if let Some(artifacts) = self.artifacts {
            artifacts.gather(worker, run.ready, id, result, expectation);
        }
        let Some(evidence) = &mut result.evidence else { return };
        if expectation.is_broken_by(result.verdict) || result.verdict == Verdict::Unchecked {
            let problem = &run.ready.plan.problem;
            evidence.output_file = self.kept_outputs.keep(
                worker,
                problem,
                &run.result.path,
                &result.name,
                evidence.output.size,
            );
        }
    }
}
