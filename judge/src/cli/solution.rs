//! What `exec`, `build` and `debug` share: choosing one solution and one input, and building it.

use std::path::PathBuf;

use base::error::{Error, Result};
use base::paths;
use engine::evaluate::{CaseOnDisk, Runnable};
use engine::toolchain::{Compilation, does_not_compile};
use engine::{Engine, programs};
use layouts::{Finder, Overrides};
use model::{Request, Source};
use report::Console;

use super::flags::CaseFlags;

// A doc comment on either struct would replace the summary in each command's help.
#[derive(clap::Args)]
pub struct SolutionFlags {
    /// A problem's name, its folder, or a source file
    target: PathBuf,

    /// Use this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Build it as this site does [default: the problem's own]
    #[arg(long)]
    site: Option<String>,
}

#[derive(clap::Args, Default)]
pub struct InputFlags {
    /// Give it this file in place of your standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Give it the input of this case
    #[arg(long, value_name = "CASE", conflicts_with = "input")]
    pub only: Option<String>,

    #[command(flatten)]
    cases: CaseFlags,
}

impl SolutionFlags {
    pub fn load(&self, finder: Finder, input: &InputFlags) -> Result<Request> {
        let overrides = Overrides {
            solution: self.solution.as_deref().map(paths::absolute),
            site: self.site.clone(),
            cases: input.cases.replacement(),
            only: Vec::from_iter(input.only.clone()),
            ..Overrides::default()
        };
        layouts::load(&input.cases.applied_to(finder).find_one(&self.target)?, &overrides)
    }
}

impl InputFlags {
    /// There is no file if the solution is to read the judge's own standard input.
    pub fn file(&self, engine: &Engine<'_>, request: &Request) -> Result<Option<PathBuf>> {
        if self.only.is_some() && request.problem.task.is_game() {
            let name = &request.problem.name;
            return Err(Error::new(format!("{name} is a game, so only its referee gets a seed"))
                .help("leave out --only and type the turns, or give a file of them with --input"));
        }
        let input = match self.only {
            Some(_) => Some(single_case(engine, request)?.input),
            None => self.input.as_deref().map(paths::absolute),
        };
        match input {
            Some(input) if !input.exists() || input.is_dir() => {
                Err(Error::at(&input, "no such file to use as the input"))
            }
            input => Ok(input),
        }
    }
}

/// If the source does not compile, this prints the compiler's errors and returns `None`.
pub fn build(engine: &Engine<'_>, request: &Request, source: &Source) -> Result<Option<Runnable>> {
    let built = programs::build_solution(engine, request, source, Vec::new(), &mut Console::bare());
    engine.cache.trim();
    Ok(match built?.0 {
        Compilation::Succeeded(solution) => Some(solution),
        Compilation::Failed(errors) => {
            report::print_error(&does_not_compile(source, &errors));
            None
        }
    })
}

/// The case that `--only` has picked.
pub fn single_case(engine: &Engine<'_>, request: &Request) -> Result<CaseOnDisk> {
    let case = request.single_case()?;
    Ok(engine::cases::put_on_disk(engine, &request.problem, &[case], &mut Console::bare())?
        .remove(0))
}
