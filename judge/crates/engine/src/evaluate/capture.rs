//! Runs a program for what it prints, such as a generator's input or a brute's answer.

use std::path::Path;

use base::error::Result;
use model::{Generation, GeneratorArgs, Io, Protocol, Rules, Verdict};
use runner::{Cancel, Command, Ending};

use super::judgement::{Judgement, followed_by};
use super::protocol::{GeneratorCall, spec_of};
use super::runnable::Runnable;
use super::worker::Worker;
use super::{ending, uncaught};

pub enum Captured {
    /// The program exited with 0 within its limits, and printed this.
    Output(Vec<u8>),
    Failed(ProgramFailure),
}

/// Why a program gave no output that can be used.
#[derive(Clone, Debug)]
pub struct ProgramFailure {
    /// What a solution would get for the same failure. It is SKIPPED if the run was cancelled.
    pub verdict: Verdict,
    /// This continues "the program ...", and ends with the program's standard error.
    pub message: String,
}

/// The input that `generator` makes.
pub fn generate(
    worker: &mut Worker<'_>,
    generator: &Runnable,
    protocol: Protocol,
    GeneratorArgs { seed, size }: GeneratorArgs,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    match spec_of(protocol).generator {
        GeneratorCall::SeedAndSize => {
            let arguments = vec![seed.to_string().into(), size.to_string().into()];
            let command = generator.command(&Rules::default(), arguments);
            capture(worker, generator, &command, &Io::default(), None, cancel)
        }
        GeneratorCall::SeedFile { writes } => {
            let seeds = worker.staging.text_path(&format!("{seed}\n"))?;
            let command = generator.command(&Rules::default(), vec![seeds.clone().into()]);
            let io = Io { output_file: Some(writes.to_owned()), ..Io::default() };
            capture(worker, generator, &command, &io, Some(&seeds), cancel)
        }
    }
}

/// The input that `generator` makes when it is called as `generation` says.
pub fn generate_as_described(
    worker: &mut Worker<'_>,
    generator: &Runnable,
    generation: &Generation,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    let arguments = generation.arguments.iter().map(Into::into).collect();
    let command = generator.command(&Rules::default(), arguments);
    let io = Io { output_file: generation.output_file.clone(), ..Io::default() };
    capture(worker, generator, &command, &io, None, cancel)
}

/// Runs `program` for its output. Its standard input comes to an end, whatever `io` says.
pub(super) fn capture(
    worker: &mut Worker<'_>,
    program: &Runnable,
    command: &Command,
    io: &Io,
    input: Option<&Path>,
    cancel: Cancel<'_>,
) -> Result<Captured> {
    let io = Io { input_stays_open: false, ..io.clone() };
    worker.retry_if_runner_died(|worker| {
        let (finished, _) = worker.run_for_output(program, command, &io, input, None, cancel)?;
        if finished.ending == Ending::RunnerDied {
            return Ok(None);
        }
        // Nothing checks this output, and a thread that died may have left it unfinished.
        let dead_thread = uncaught::in_thread(&finished, program).map(|_| {
            Judgement::new(Verdict::RuntimeError, "had an uncaught exception in a thread")
        });
        let Some(failure) = ending::failure(&finished, program, &io).or(dead_thread) else {
            return Ok(Some(Captured::Output(worker.output_bytes(u64::MAX)?)));
        };
        let message =
            followed_by(&failure.message, &program.program.readable_message(&finished.log));
        Ok(Some(Captured::Failed(ProgramFailure { verdict: failure.verdict, message })))
    })
}
