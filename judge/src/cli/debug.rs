//! `judge debug`.

use base::error::{Context, Error, Result};
use engine::{Engine, Options, evaluate, toolchain};
use model::{Profile, Status};

use super::flags::BuildFlags;
use super::interrupt;
use super::precompile::PrecompileAtEnd;
use super::solution::{self, InputFlags, SolutionFlags};
use super::workspace::open_workspace;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solution: SolutionFlags,

    #[command(flatten)]
    input: InputFlags,
}

/// Returns the debugger's own status.
pub fn debug(arguments: &Arguments) -> Result<u8> {
    let (finder, cache) = open_workspace()?;
    let request = arguments.solution.load(finder, &arguments.input)?;
    let problem = &request.problem;
    let source = toolchain::unoptimised(request.own_solution()?);
    if arguments.input.only.is_some() && problem.task.is_interactive() {
        let message =
            format!("{} is interactive, so only its interactor reads a case", problem.name);
        return Err(Error::new(message)
            .help("leave out --only and type the replies, or give a file of them with --input"));
    }
    // A missing debugger is reported before time is spent on the build.
    toolchain::find_debugger(&source.language)?;

    let options = Options { profile: Profile::Debug, ..BuildFlags::default().options() };
    let engine = Engine::new(&cache, options);
    let input = arguments.input.file(&engine, &request)?;
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    let Some(solution) = solution::build(&engine, &request, &source)? else {
        return Ok(Status::Unexpected as u8);
    };
    let mut debugger =
        evaluate::debugger_command(cache.scratch()?, problem, &solution, input.as_deref())?;
    let status = interrupt::ignore_during(&engine.stop, || debugger.status())?;
    match status.doing("start the debugger")?.code() {
        Some(code) => Ok(code as u8),
        None => Err(Error::new("the debugger was killed")),
    }
}
