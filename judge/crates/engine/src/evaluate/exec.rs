//! Runs a solution once, on the judge's own streams and with no verdict.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base::error::{Context, Result};
use model::{Io, Problem};
use runner::{Ending, Input, Output};

use super::ending;
use super::runnable::Runnable;
use super::staging::written_file;
use super::worker::Worker;

pub struct Execution {
    pub ending: Ending,
    /// This describes the ending, unless the program exited by itself.
    pub failure: Option<String>,
    /// If the problem's output is a file, this reads what the solution wrote there.
    pub output_file: Option<Box<dyn Read>>,
}

/// `input` takes the place of the judge's standard input. If it is a case's, that case's rules
/// hold.
pub fn execute(
    worker: &mut Worker<'_>,
    problem: &Problem,
    solution: &Runnable,
    input: Option<&Path>,
) -> Result<Execution> {
    let io = &Io { input_stays_open: false, ..problem.io.clone() };
    let file = match input {
        Some(path) if path.is_file() => Some(worker.staging.open_input(path, io.raw)?),
        // A pipe can be read only once, so it is passed on as it is.
        Some(path) => Some(File::open(path).doing_to("read", path)?),
        None if io.input_file.is_some() => {
            Some(runner::files::standard_input().doing("read the input")?)
        }
        None => None,
    };
    let rules = input.map_or(&problem.default_rules, |path| problem.rules_for(path));
    let command = solution.command(rules, Vec::new());
    let input = file.map_or(Ok(Input::Inherited), |file| worker.provide_input(file, io))?;
    let finished =
        worker.start(solution, &command, input, Output::Inherited, &|| false)?.finish()?;

    let failure = match finished.ending {
        Ending::Exited(_) => None,
        _ => ending::failure(&finished, solution, io).map(|failure| failure.message),
    };
    let output_file = io.output_file.as_ref().map(|name| worker.scratch.path().join(name));
    Ok(Execution {
        ending: finished.ending,
        failure,
        output_file: output_file.as_deref().map(written_file),
    })
}
