//! All that differs from one protocol to another.

use std::ffi::OsString;
use std::path::PathBuf;

use model::Verdict;

pub struct ProtocolSpec {
    /// The arguments that a checker or an interactor gets before those of the case.
    pub arguments: fn(HelperFiles) -> Vec<OsString>,
    /// Whether a checker gets the output on its standard input, byte for byte.
    pub pipes_output_to_checker: bool,
    /// Whether an interactor writes the `output` file, for a checker to judge afterwards.
    pub interactor_writes_output: bool,

    /// The exit status with which any helper says yes.
    pub accept_status: i32,
    /// An interactor that exits with one of these may have said yes, so the solution runs on.
    pub possibly_accepting: &'static [i32],
    /// Gives the exit status that a checker or an interactor meant, from its real one and its
    /// standard error.
    pub intended_status: fn(i32, &[u8]) -> i32,
    /// What any other exit status of a checker or an interactor means.
    pub rejection: fn(i32) -> Rejection,
    /// Describes any other exit status of a validator that gave no reason.
    pub describe_invalid: fn(i32) -> String,
    /// A helper gives its reasons in these files of its folder, or else on standard error.
    pub feedback_files: &'static [&'static str],

    /// Whether the exit status of an uncaught exception could pass for a verdict.
    pub exceptions_resemble_verdicts: bool,
    /// Whether a validator that crashes has refused its input, and not failed.
    pub crash_means_invalid: bool,
    /// Whether an interactor's own failure counts even when the solution failed before it.
    pub interactor_failure_takes_precedence: bool,
}

/// The files of one run of a checker or an interactor.
pub struct HelperFiles {
    pub input: PathBuf,
    pub output: PathBuf,
    pub answer: PathBuf,
    /// The folder in which the helper runs.
    pub folder: PathBuf,
}

pub enum Rejection {
    Verdict(Verdict),
    PartialCredit,
    /// The helper itself failed. The text continues "the checker ...".
    HelperFailed(String),
}
