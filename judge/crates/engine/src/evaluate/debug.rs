//! Sets up a debugger to run a solution on one input, as the judge would give it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;

use base::error::{Context, Error, Result};
use base::text::open_case_file;
use model::Problem;
use runner::ScratchRoot;

use super::runnable::Runnable;

/// A debugger runs outside the sandbox and the limits, on the judge's own terminal. With no
/// `input`, the solution reads that terminal too.
pub fn debugger_command(
    scratch: &ScratchRoot,
    problem: &Problem,
    solution: &Runnable,
    input: Option<&Path>,
) -> Result<Command> {
    let folder = scratch.new_scratch()?;
    // The input is always copied, so that even a pipe's can be read again at a restart.
    let standard_input = match (input, &problem.io.input_file) {
        (Some(input), Some(name)) => {
            copy_input(input, &folder.path().join(name), problem.io.raw)?;
            None
        }
        (Some(input), None) => {
            let copy = scratch.new_path();
            copy_input(input, &copy, problem.io.raw)?;
            Some(copy)
        }
        (None, Some(_)) => {
            return Err(Error::new(format!("{} reads its input from a file", problem.name))
                .help("give it one with --only CASE or --input FILE"));
        }
        (None, None) => None,
    };
    let program = &solution.program;
    let debugger = program.under_debugger(solution.limits.memory, standard_input.as_deref())?;
    let rules = input.map_or(&problem.default_rules, |path| problem.rules_for(path));
    let mut command = Command::new(&debugger.arguments[0]);
    command.args(&debugger.arguments[1..]).args(&rules.solution_arguments);
    command.envs(debugger.environment).current_dir(folder.path());
    Ok(command)
}

fn copy_input(input: &Path, copy: &Path, raw: bool) -> Result<()> {
    let mut text = if input.is_file() {
        open_case_file(input, raw).doing_to("read", input)?
    } else {
        Box::new(File::open(input).doing_to("read", input)?)
    };
    let mut file = File::create(copy).doing_to("write", copy)?;
    io::copy(&mut text, &mut file).map(drop).doing_to("copy", input)
}
