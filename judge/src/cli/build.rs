//! `judge build`.

use std::io::{self, Write};

use base::error::{Context, Result};
use engine::{Engine, Options, toolchain};
use model::{Profile, Status};

use super::flags::BuildFlags;
use super::precompile::PrecompileAtEnd;
use super::solution::{self, InputFlags, SolutionFlags};
use super::workspace::open_workspace;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    solution: SolutionFlags,

    /// Make an unoptimised debug build, and show the compiler's warnings
    #[arg(long)]
    debug: bool,
}

pub fn build(arguments: &Arguments) -> Result<Status> {
    let (finder, cache) = open_workspace()?;
    let request = arguments.solution.load(finder, &InputFlags::default())?;
    let source = toolchain::unoptimised(request.own_solution()?);
    let profile = if arguments.debug { Profile::Debug } else { Profile::Judged };
    let engine = Engine::new(&cache, Options { profile, ..BuildFlags::default().options() });
    let _precompile = PrecompileAtEnd::after_verdicts(&engine);
    let Some(solution) = solution::build(&engine, &request, &source)? else {
        return Ok(Status::Unexpected);
    };
    // A script reads this path, so its bytes are neither escaped nor shortened.
    let line = [solution.program.path().as_os_str().as_encoded_bytes(), b"\n"].concat();
    io::stdout().write_all(&line).doing("print the path")?;
    Ok(Status::AsExpected)
}
