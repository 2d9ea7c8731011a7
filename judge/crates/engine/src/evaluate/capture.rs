//! Runs a program for what it prints: a generator's input, or a brute's answer.

use std::io::Read;
use std::path::Path;

use base::error::{Context, Result};
use model::{Case, Comparison, Io, Verdict};
use runner::{Cancel, Ending};

use super::checker::followed_by;
use super::{Finding, Runnable, Trial, Worker, ending};

/// A program, and what it is given.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub program: &'a Runnable,
    pub arguments: &'a [String],
    pub input: Option<&'a Path>,
    /// Its standard input comes to an end, whatever this says.
    pub io: &'a Io,
}

/// Why a program gave no output that can be used.
#[derive(Clone, Debug)]
pub struct Fault {
    /// What a solution would get for it. SKIPPED if the run was cancelled.
    pub verdict: Verdict,
    /// Continues "the program ...", and ends with its standard error.
    pub message: String,
}

impl Worker<'_> {
    /// All that the program prints, if it exits with 0 within its limits.
    pub fn capture(
        &mut self,
        call: Call<'_>,
        cancel: Cancel<'_>,
    ) -> Result<Result<Vec<u8>, Fault>> {
        let Call { program, arguments, input, io } = call;
        let io = Io { input_stays_open: false, ..io.clone() };
        let command = program.command_with(arguments);
        self.again_if_lost(|worker| {
            let (finished, _) = worker.run_command(program, &command, &io, input, None, cancel)?;
            if finished.ending == Ending::Lost {
                return Ok(None);
            }
            if let Some(failure) = ending::failure(&finished, program, &io) {
                let said = program.program.readable_message(&finished.log);
                let message = followed_by(failure.message, &said);
                return Ok(Some(Err(Fault { verdict: failure.verdict, message })));
            }
            worker.output_bytes().map(|output| Some(Ok(output)))
        })
    }

    /// The answer that `trial`'s solution gives to `input`: what it prints, or else the log of the
    /// interactor that it talks to. No checker is asked.
    pub fn solve(
        &mut self,
        trial: Trial<'_>,
        input: &Path,
        cancel: Cancel<'_>,
    ) -> Result<Result<Vec<u8>, Fault>> {
        let Some(interactor) = trial.interactor else {
            let (program, io) = (trial.solution, &trial.problem.io);
            return self.capture(Call { program, arguments: &[], input: Some(input), io }, cancel);
        };
        let case = Case { name: String::new(), input: input.to_owned(), answer: None };
        let trial = Trial { checker: None, ..trial };
        let (_, Finding { verdict, message, .. }) =
            self.again_if_lost(|worker| worker.interact(trial, interactor, &case, None, cancel))?;
        if verdict != Verdict::Accepted {
            return Ok(Err(Fault { verdict, message: format!("got {verdict}: {message}") }));
        }
        self.output_bytes().map(Ok)
    }

    /// Whether `text` would pass for the answer in the file at `answer`.
    pub fn passes_for(
        &mut self,
        mut text: &[u8],
        answer: &Path,
        io: &Io,
        comparison: Comparison,
    ) -> Result<bool> {
        self.output.clear();
        let Some(divergence) = self.receive(&mut text, Some(answer), io.raw)? else {
            return Ok(true);
        };
        let mismatch = self.comparer.judge(divergence, &self.output, comparison);
        mismatch.doing_to("compare with", answer).map(|mismatch| mismatch.is_none())
    }

    fn output_bytes(&self) -> Result<Vec<u8>> {
        let mut output = Vec::with_capacity(self.output.len() as usize);
        let read = self.output.read_from(0).and_then(|mut all| all.read_to_end(&mut output));
        read.doing("read the output").map(|_| output)
    }
}
