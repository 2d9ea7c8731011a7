//! The steps of a comparison, in order: plan, build, play and sum up.

use std::path::PathBuf;
use std::sync::RwLock;

use base::error::{Context, Error, Result};
use base::files;
use engine::programs::{self, ProgramList};
use engine::toolchain::Compilation;
use engine::{Engine, schedule};
use model::{
    Event, Notice, Reporter, Request, Role, RoundInputs, Solution, VersusResult, VersusSetup,
};

use super::contender::Contender;
use super::fingerprints::fingerprints;
use super::measure::{Method, Plan, RoundInput};
use super::options::VersusOptions;
use super::rounds::{Comparison, FailedRound, Played};
use super::summary::summarise;
use super::worker::{Programs, VersusWorker};

/// An error in a round leaves the result of the rounds before it.
pub fn run(
    engine: &Engine<'_>,
    request: &Request,
    contenders: &[Contender],
    options: &VersusOptions,
    reporter: &mut dyn Reporter,
) -> Result<(VersusResult, Option<FailedRound>)> {
    let problem = &*request.problem;
    let method = Method::of(problem);
    let plan = method.plan(request, options)?;
    for warning in &request.warnings {
        reporter.emit(Event::ProblemWarning { problem: &problem.name, warning })?;
    }
    if let Some(notice) = plan.notice.clone() {
        reporter.notice(notice)?;
    }
    let mut runs = options.runs;
    if let RoundInputs::EachCase { cases } = plan.inputs
        && runs > Some(cases)
    {
        reporter.notice(Notice::FewerCasesThanRuns(cases))?;
        runs = Some(cases);
    }

    let pool = &engine.pool(reporter)?;
    pool.prefer_fast_start();
    let programs = build(engine, request, contenders, &plan, runs, reporter);
    engine.cache.trim();
    let programs = &programs?;
    let roles = plan.helpers.iter().map(|&(role, _)| role);
    let setup = VersusSetup {
        problem: problem.name.clone(),
        measure: plan.measure,
        goal: plan.goal,
        contenders: contenders.iter().map(|contender| contender.name.clone()).collect(),
        commits: contenders.iter().map(Contender::commit).collect(),
        fingerprints: fingerprints(programs, contenders, roles)?,
        inputs: plan.inputs,
        runs,
        arguments: options.arguments.clone(),
    };

    let comparison = Comparison { engine, pool, programs, method, setup: &setup, options };
    let Played { mut rounds, ending, failed } = comparison.play(reporter)?;
    for entry in rounds.iter_mut().flat_map(|round| round.matches.iter_mut().flatten()) {
        entry.stderr = contenders[entry.solution].with_own_paths(&entry.stderr);
    }
    let input_file = if runs == Some(1) { keep_input(&comparison)? } else { None };
    let result = summarise(setup, options.partition, rounds, ending);
    Ok((VersusResult { input_file, ..result }, failed))
}

fn build<'a>(
    engine: &Engine<'_>,
    request: &'a Request,
    contenders: &[Contender],
    plan: &Plan,
    runs: Option<u64>,
    reporter: &mut dyn Reporter,
) -> Result<Programs<'a>> {
    let list = ProgramList {
        solutions: contenders.iter().map(|it| Solution::accepted(it.source.clone())).collect(),
        helpers: plan.helpers.clone(),
        limits: schedule::limits_of(engine, request, reporter)?,
        hidden_paths: &request.hidden_paths,
    };
    let built = programs::build_all(engine, &[list], reporter)?.remove(0)?;
    let mut runnables = Vec::new();
    for (contender, solution) in contenders.iter().zip(built.solutions) {
        match solution.build? {
            Compilation::Succeeded(runnable) => {
                contender.check_build(&runnable.program, engine.cache)?;
                runnables.push(runnable);
            }
            Compilation::Failed(errors) => {
                let errors = contender.with_own_paths(errors.output.trim_end());
                return Err(Error::new(format!("{} does not compile:\n{errors}", contender.name)));
            }
        }
    }
    let cases = match (&plan.inputs, &request.cases) {
        (RoundInputs::Seeds { .. }, _) => Vec::new(),
        (_, cases) => cases.as_ref().map_err(Error::clone)?.cases(),
    };
    Ok(Programs {
        problem: &request.problem,
        rules: &request.default_rules,
        contenders: runnables,
        helpers: built.helpers,
        cases: engine::cases::put_on_disk(engine, &request.problem, &cases, reporter)?,
        machine: RwLock::default(),
        shows_stderr: runs == Some(1),
    })
}

/// Saves the first round's input, if the generator gives one, for a look or a debugger.
fn keep_input(comparison: &Comparison<'_>) -> Result<Option<PathBuf>> {
    let Comparison { engine, pool, programs, setup, .. } = *comparison;
    let (RoundInput::Seed(args), Some(_)) =
        (RoundInput::of_round(1, &setup.inputs), programs.helpers.get(Role::Generator))
    else {
        return Ok(None);
    };
    let mut worker = VersusWorker::new(programs, pool, engine.cache.scratch()?)?;
    let Ok(input) = worker.generate_input(args, &|| engine.is_stopped()) else { return Ok(None) };
    let folder = engine.cache.outputs_of(&programs.problem.path);
    let file = folder.join(format!("seed-{}.in", args.seed));
    std::fs::create_dir_all(&folder)
        .and_then(|()| files::replace(&file, input))
        .doing_to("write", &file)?;
    Ok(Some(file))
}
