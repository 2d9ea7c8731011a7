//! `judge exec`.

use std::io;
use std::path::PathBuf;

use base::error::{Context, Error, Result};
use base::paths::{self, display_path};
use engine::evaluate::{self, CaseOnDisk, Execution, Worker};
use engine::toolchain::{Compilation, does_not_compile};
use engine::{Engine, programs};
use layouts::Overrides;
use model::Status;
use report::Console;
use runner::{Crash, Ending};

use super::flags::BuildFlags;
use super::precompile::PrecompileAtEnd;
use super::workspace::open_workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name, its folder, or a source file
    target: PathBuf,

    /// Run this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Give it this file in place of your standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Give it the input of this case
    #[arg(long, value_name = "CASE", conflicts_with = "input")]
    only: Option<String>,

    /// Build it as this site does [default: the problem's own]
    #[arg(long)]
    site: Option<String>,

    #[command(flatten)]
    build: BuildFlags,
}

/// Returns the program's own status; for a signal, 128 more than its number, as a shell does.
pub fn exec(arguments: &Arguments) -> Result<u8> {
    let (finder, cache) = open_workspace()?;
    let overrides = Overrides {
        solution: arguments.solution.as_deref().map(paths::absolute),
        site: arguments.site.clone(),
        only: Vec::from_iter(arguments.only.clone()),
        ..Overrides::default()
    };
    let target = finder.find_one(&arguments.target)?;
    let request = layouts::load(&target, &overrides)?;
    let source = request.own_solution()?;
    let input = match arguments.only {
        Some(_) => Some(CaseOnDisk::new(request.single_case()?, &cache)?.input),
        None => arguments.input.as_deref().map(paths::absolute),
    };
    if let Some(input) = input.as_ref().filter(|input| !input.exists() || input.is_dir()) {
        return Err(Error::at(input, "no such file to use as the input"));
    }

    let engine = Engine::new(&cache, arguments.build.options());
    let _precompile = PrecompileAtEnd::always(&engine);
    let mut console = Console::bare();
    let pool = engine.pool(&mut console)?;
    let built = programs::build_solution(&engine, &request, &source, Vec::new(), &mut console);
    drop(console);
    cache.trim();
    let (compilation, _) = built?;
    let solution = match compilation {
        Compilation::Succeeded(solution) => solution.untimed(),
        Compilation::Failed(errors) => {
            report::print_error(&does_not_compile(&source, &errors));
            return Ok(Status::Unexpected as u8);
        }
    };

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
