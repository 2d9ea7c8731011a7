//! Opens the files and pipes that become a program's standard streams.

use std::fs::File;
use std::io;

use crate::input_feeder::InputFeeder;
use crate::launch::{Input, Output};
use crate::system::{ProgramStreams, pipes, stdio};

/// The judge's ends of a program's pipes. None of them blocks.
#[derive(Default)]
pub struct JudgeEnds {
    pub input_feeder: Option<InputFeeder>,
    pub stdout: Option<File>,
    pub stderr: Option<File>,
}

pub fn open(input: Input, output: Output) -> io::Result<(ProgramStreams, JudgeEnds)> {
    let mut judge_ends = JudgeEnds::default();
    let stdin = match input {
        Input::Empty => stdio::empty_input()?,
        Input::File(file) => file,
        Input::Inherited => stdio::duplicate_stdin()?,
        Input::FileWithoutEof(file) => {
            let (feeder, stdin) = InputFeeder::new(file)?;
            judge_ends.input_feeder = Some(feeder);
            stdin
        }
    };
    let outputs_are_inherited = matches!(output, Output::Inherited);
    let (stdout, stderr) = match output {
        Output::Piped => (pipe_to(&mut judge_ends.stdout)?, pipe_to(&mut judge_ends.stderr)?),
        Output::File(file) => (file, pipe_to(&mut judge_ends.stderr)?),
        Output::Inherited => (stdio::duplicate_stdout()?, stdio::duplicate_stderr()?),
        Output::Logged => {
            let log = pipe_to(&mut judge_ends.stderr)?;
            (log.try_clone()?, log)
        }
    };
    Ok((ProgramStreams { stdin, stdout, stderr, outputs_are_inherited }, judge_ends))
}

/// Creates a pipe, stores its reading end in `judge_end`, and returns its writing end.
fn pipe_to(judge_end: &mut Option<File>) -> io::Result<File> {
    let (reader, writer) = pipes::create()?;
    pipes::set_nonblocking(&reader)?;
    *judge_end = Some(reader);
    Ok(writer)
}
