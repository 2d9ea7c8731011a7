//! All that differs from one protocol to another.

use std::ffi::OsString;
use std::path::PathBuf;

use model::{Award, Verdict};

pub struct ProtocolSpec {
    /// The arguments that a checker or an interactor gets before those of the case.
    pub arguments: fn(HelperFiles) -> Vec<OsString>,
    /// Whether a checker gets the output on its standard input, byte for byte.
    pub pipes_output_to_checker: bool,
    /// Whether an interactor writes the `output` file, for a checker to judge afterwards.
    pub interactor_writes_output: bool,
    pub generator: GeneratorCall,

    /// The exit status with which a validator says yes.
    pub valid_status: i32,
    /// An interactor that exits with one of these may have said yes, so the solution runs on.
    pub possibly_accepting: &'static [i32],
    /// What a checker or an interactor meant by its exit status and by what it printed.
    pub reply: fn(i32, &str) -> Reply,
    /// Describes any other exit status of a validator that gave no reason.
    pub describe_invalid: fn(i32) -> String,
    /// A helper gives its reasons in these files of its folder, or else on standard error.
    pub feedback_files: &'static [&'static str],
    /// A helper that accepts may write a number in one of these files of its folder.
    pub award_files: &'static [AwardFile],
    /// This is the advice for a helper whose score is missing or wrong.
    pub how_to_score: &'static str,

    /// Whether the exit status of an uncaught exception could pass for a verdict.
    pub exceptions_resemble_verdicts: bool,
    /// Whether a validator that crashes has refused its input, and not failed.
    pub crash_means_invalid: bool,
    /// Whether an interactor's own failure counts even when the solution failed before it.
    pub interactor_failure_takes_precedence: bool,
}

/// A file's name, and what the number in it means.
pub type AwardFile = (&'static str, fn(f64) -> Award);

/// The files of one run of a checker or an interactor.
pub struct HelperFiles {
    pub input: PathBuf,
    pub output: PathBuf,
    pub answer: PathBuf,
    /// The folder in which the helper runs.
    pub folder: PathBuf,
}

/// How a generator learns its seed, and gives its input.
#[derive(Clone, Copy)]
pub enum GeneratorCall {
    /// Its arguments are the seed and the size, and it prints the input.
    SeedAndSize,
    /// Its argument and its standard input are a file that holds the seed, and it writes the input
    /// to this path under its folder.
    SeedFile { writes: &'static str },
}

pub enum Reply {
    Verdict(Verdict),
    /// The output earned this score. In a problem without scores, that is only partial credit.
    Points(f64),
    /// The output earned part of the credit, but no score.
    PartialCredit,
    /// The helper itself failed. The text continues "the checker ...".
    HelperFailed(String),
}
