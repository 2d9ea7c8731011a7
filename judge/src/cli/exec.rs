//! `judge exec`.

use std::io;

use base::error::{Context, Error, Result};
use base::paths::display_path;
use engine::Engine;
use engine::evaluate::{self, Execution, Worker};
use model::Status;
use report::Console;
use runner::{Crash, Ending};

use super::flags::BuildFlags;
use super::precompile::PrecompileAtEnd;
use super::solution::{self, InputFlags, SolutionFlags};
use super::workspace::open_workspace;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solution: SolutionFlags,

    #[command(flatten)]
    input: InputFlags,

    #[command(flatten)]
    build: BuildFlags,
}

/// Returns the program's own status; for a signal, 128 more than its number, as a shell does.
pub fn exec(arguments: &Arguments) -> Result<u8> {
    let (finder, cache) = open_workspace()?;
    let request = arguments.solution.load(finder, &arguments.input)?;
    let source = request.own_solution()?;

    let engine = Engine::new(&cache, arguments.build.options());
    let input = arguments.input.file(&engine, &request)?;
    let _precompile = PrecompileAtEnd::always(&engine);
    let pool = engine.pool(&mut Console::bare())?;
    let Some(solution) = solution::build(&engine, &request, &source)? else {
        return Ok(Status::Unexpected as u8);
    };
    let solution = solution.untimed();

    let mut worker = Worker::new(&pool, cache.scratch()?)?;
    let Execution { ending, failure, output_file } =
        evaluate::execute(&mut worker, &request.problem, &solution, input.as_deref())?;
    if let Some(mut output) = output_file {
        io::copy(&mut output, &mut io::stdout()).doing("print the output")?;
    }
    let crash = match ending {
        Ending::Exited(status) => return Ok(status as u8),
        Ending::Crashed(crash) => crash,
        Ending::Stopped(_) => Crash::KILLED,
        Ending::Cancelled | Ending::RunnerDied => {
            return Err(Error::new("the judge's runner process was killed"));
        }
    };
    if let Some(failure) = failure
        && !crash.is_closed_pipe()
    {
        report::print_notice(&format!("{} {failure}", display_path(&source.path)));
    }
    Ok(crash.shell_status())
}
