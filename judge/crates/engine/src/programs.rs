//! Builds a problem's programs, by role. Every command gets its programs here.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Mutex;

use base::error::{Error, Result};
use base::threads::{self, lock};
use model::{
    Bytes, Event, Limits, Notice, Profile, ReplacedFlag, Reporter, Request, Role, Solution, Source,
    Stage,
};

use crate::context::Engine;
use crate::evaluate::{BuiltHelpers, Runnable, explain_errors};
use crate::precompiling;
use crate::toolchain::{
    BuildRequest, BuildScripts, BuildSnapshot, Builder, Compilation, Program, does_not_compile,
    use_fast_runtime, use_nearest_flags,
};

const LARGEST_PICTURE: Bytes = Bytes::mib(1);

/// The programs that a command needs of one problem.
#[derive(Default)]
pub struct ProgramList<'a> {
    pub solutions: Vec<Solution>,
    pub helpers: Vec<(Role, Source)>,
    pub limits: Limits,
    /// The sandbox keeps the solutions from reading these.
    pub hidden_paths: &'a [PathBuf],
}

pub struct Programs {
    pub solutions: Vec<BuiltSolution>,
    pub helpers: BuiltHelpers,
}

pub struct BuiltSolution {
    pub solution: Solution,
    /// An error, such as a missing compiler, stops only the solutions that it touches.
    pub build: Result<Compilation<Runnable>>,
}

/// Builds one solution and its helpers, as [`build_all`] does.
pub fn build_solution(
    engine: &Engine<'_>,
    request: &Request,
    source: &Source,
    helpers: Vec<(Role, Source)>,
    reporter: &mut dyn Reporter,
) -> Result<(Compilation<Runnable>, BuiltHelpers)> {
    let solutions = vec![Solution::accepted(source.clone())];
    let list = ProgramList {
        solutions,
        helpers,
        limits: request.limits,
        hidden_paths: &request.hidden_paths,
    };
    let Programs { mut solutions, helpers } = build_all(engine, &[list], reporter)?.remove(0)?;
    Ok((solutions.remove(0).build?, helpers))
}

/// Builds the programs of each list. A helper that cannot be built is an error for its list alone.
pub fn build_all(
    engine: &Engine<'_>,
    lists: &[ProgramList<'_>],
    reporter: &mut dyn Reporter,
) -> Result<Vec<Result<Programs>>> {
    let scripts =
        if engine.options.sandbox { BuildScripts::Sandboxed } else { BuildScripts::Unconfined };
    let builder = Builder::new(engine.cache, engine.options.jobs, scripts)?;
    let mut builds: Vec<Vec<Build<'_>>> =
        lists.iter().map(|list| plan(engine, &builder, list)).collect();
    for flag in BTreeSet::from_iter(builds.iter().flatten().flat_map(|it| &it.replaced_flags)) {
        reporter.notice(Notice::FlagReplaced(flag.clone()))?;
    }
    let missing = builds.iter_mut().flatten().filter(|build| build.outcome.is_none()).collect();
    compile(engine, &builder, missing, reporter)?;
    for Build { outcome, .. } in builds.iter().flatten() {
        if let Some(Ok(Compilation::Succeeded(program))) = outcome
            && let Some(output) = program.warnings()
        {
            reporter
                .notice(Notice::CompilerWarnings { source: program.source().into(), output })?;
        }
    }
    if let Some(on_build) = engine.on_build {
        for Build { snapshot, outcome, .. } in builds.iter_mut().flatten() {
            if let (Some(snapshot), Some(outcome)) = (snapshot.take(), outcome) {
                on_build(snapshot.with_outcome(outcome));
            }
        }
    }
    Ok(lists.iter().zip(builds).map(|(list, builds)| assemble(engine, list, builds)).collect())
}

/// One program of a list, on its way to being built.
struct Build<'a> {
    purpose: Purpose<'a>,
    request: BuildRequest,
    /// There is one only if the engine has someone to tell.
    snapshot: Option<BuildSnapshot>,
    replaced_flags: Vec<ReplacedFlag>,
    /// This is `None` until the program has been found in the cache or compiled.
    outcome: Option<Result<Compilation<Program>>>,
}

enum Purpose<'a> {
    Solution(&'a Solution),
    Helper(Role),
}

/// Plans a build for each program of `list`. Those that the cache has are finished already.
fn plan<'a>(
    engine: &Engine<'_>,
    builder: &Builder<'_>,
    list: &'a ProgramList<'_>,
) -> Vec<Build<'a>> {
    let build = |purpose, source: &Source, profile| {
        let mut request =
            BuildRequest { source: source.clone(), profile, deadline: list.limits.build_time };
        use_fast_runtime(&mut request, engine.cache);
        let replaced_flags = use_nearest_flags(&mut request, engine.cache);
        let snapshot = engine.on_build.map(|_| BuildSnapshot::before(&request, engine.cache));
        let cached = builder.cached(&request).transpose();
        let outcome = cached.map(|found| found.map(Compilation::Succeeded));
        Build { purpose, request, replaced_flags, snapshot, outcome }
    };
    let helpers = list.helpers.iter();
    let helpers =
        helpers.map(|(role, source)| build(Purpose::Helper(*role), source, Profile::Judged));
    let solutions = list.solutions.iter();
    let solutions =
        solutions.map(|it| build(Purpose::Solution(it), &it.source, engine.options.profile));
    helpers.chain(solutions).collect()
}

/// Finishes `builds`, on all cores.
fn compile(
    engine: &Engine<'_>,
    builder: &Builder<'_>,
    builds: Vec<&mut Build<'_>>,
    reporter: &mut dyn Reporter,
) -> Result<()> {
    if builds.is_empty() {
        return Ok(());
    }
    // Any error here comes again from the build itself.
    let unbuilt = builds.iter().flat_map(|build| builder.unbuilt_crates(&build.request)).flatten();
    let unbuilt = BTreeSet::from_iter(unbuilt);
    if !unbuilt.is_empty() {
        reporter.notice(Notice::BuildingCrates(unbuilt.into_iter().collect()))?;
    }
    reporter.emit(Event::StageStarted { stage: Stage::Compiling, steps: builds.len() })?;
    precompiling::before_builds(engine, builder, builds.iter().map(|build| &build.request));
    let builds: Vec<_> = builds.into_iter().map(Mutex::new).collect();
    let reporter = Mutex::new(reporter);
    threads::run_in_parallel(builds.len(), engine.options.jobs, |queue| {
        while let Some(index) = queue.take() {
            let mut build = lock(&builds[index]);
            build.outcome = Some(builder.build(&build.request, &|| engine.is_stopped()));
            lock(&reporter).emit(Event::StepFinished)?;
        }
        Ok(())
    })
}

fn assemble(
    engine: &Engine<'_>,
    list: &ProgramList<'_>,
    builds: Vec<Build<'_>>,
) -> Result<Programs> {
    let mut solutions = Vec::new();
    let mut helpers = Vec::new();
    for Build { purpose, request, outcome, .. } in builds {
        let outcome = outcome.expect("every build has been finished");
        match purpose {
            Purpose::Solution(solution) => {
                let build = outcome.map(|compilation| match compilation {
                    Compilation::Failed(failure) => {
                        let language = &request.source.language;
                        Compilation::Failed(
                            failure.map_output(|it| explain_errors(language, it.into())),
                        )
                    }
                    other => other.map(|program| as_solution(engine, list, program)),
                });
                solutions.push(BuiltSolution { solution: solution.clone(), build });
            }
            Purpose::Helper(role) => {
                let program = usable_helper(&request.source, outcome?)?;
                helpers.push(as_helper(engine, list, role, program));
            }
        }
    }
    Ok(Programs { solutions, helpers: BuiltHelpers::new(helpers) })
}

/// A helper that does not compile is an error, since only solutions get verdicts.
fn usable_helper(source: &Source, compilation: Compilation<Program>) -> Result<Program> {
    match compilation {
        Compilation::Failed(errors) => Err(does_not_compile(source, &errors)),
        // An empty script exits with 0, and so would approve of anything.
        Compilation::Succeeded(program) if program.text().trim_ascii().is_empty() => {
            Err(Error::at(&source.path, "this helper is empty").help("write it, or remove it"))
        }
        Compilation::Succeeded(program) => Ok(program),
    }
}

fn as_solution(engine: &Engine<'_>, list: &ProgramList<'_>, program: Program) -> Runnable {
    let hidden_paths = [list.hidden_paths, &engine.cache.hidden_paths()].concat();
    let sandbox = engine.options.sandbox.then(|| program.sandbox(&hidden_paths));
    Runnable::new(Role::Solution, program, engine.solution_limits(list.limits), sandbox)
}

fn as_helper(
    engine: &Engine<'_>,
    list: &ProgramList<'_>,
    role: Role,
    program: Program,
) -> Runnable {
    let mut limits = list.limits.for_helper();
    if role == Role::Picture {
        limits.output = LARGEST_PICTURE;
    }
    let sandbox = engine.options.sandbox.then(|| program.helper_sandbox());
    Runnable::new(role, program, limits, sandbox)
}
