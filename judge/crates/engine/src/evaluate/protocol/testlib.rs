//! testlib's protocol, which Codeforces, Polygon and the judge's own layout use.
//!
//! A checker or an interactor is called with `INPUT OUTPUT ANSWER`. Its exit status is the verdict,
//! and its standard error is the reason.

use model::Verdict;

use super::spec::{HelperFiles, ProtocolSpec, Rejection};

const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const PRESENTATION_ERROR: i32 = 2;
const FAIL: i32 = 3;
/// The output goes on after its end.
const DIRT: i32 = 4;
const POINTS: i32 = 7;
const UNEXPECTED_EOF: i32 = 8;

pub static SPEC: ProtocolSpec = ProtocolSpec {
    arguments: |HelperFiles { input, output, answer, .. }| {
        vec![input.into(), output.into(), answer.into()]
    },
    pipes_output_to_checker: false,
    interactor_writes_output: true,
    accept_status: OK,
    rejection,
    describe_invalid: |status| format!("status {status}"),
    feedback_files: &[],
    // Python and Java exit with 1 after an uncaught exception, or with 0 if it was in a thread.
    exceptions_resemble_verdicts: true,
    crash_means_invalid: false,
    // Many an interactor crashes when the solution ends early.
    interactor_failure_takes_precedence: false,
};

fn rejection(status: i32) -> Rejection {
    match status {
        WRONG_ANSWER => Rejection::Verdict(Verdict::WrongAnswer),
        PRESENTATION_ERROR | DIRT | UNEXPECTED_EOF => {
            Rejection::Verdict(Verdict::PresentationError)
        }
        POINTS => Rejection::PartialCredit,
        FAIL => Rejection::HelperFailed("could not decide".into()),
        _ => Rejection::HelperFailed(format!("exited with status {status}")),
    }
}
