//! testlib's protocol, which Codeforces, Polygon and the judge's own layout use.
//!
//! A checker or an interactor is called with `INPUT OUTPUT ANSWER`. Its exit status is the verdict,
//! and its standard error is the reason.

use model::Verdict;

use super::spec::{GeneratorCall, HelperFiles, ProtocolSpec, Reply};

const OK: i32 = 0;
const WRONG_ANSWER: i32 = 1;
const PRESENTATION_ERROR: i32 = 2;
const FAIL: i32 = 3;
/// The output goes on after its end.
const DIRT: i32 = 4;
const POINTS: i32 = 7;
const UNEXPECTED_EOF: i32 = 8;
const CONTESTER_OK: i32 = 0xAC;

/// testlib opens the message of `_pc(n)` with these words, which n and a bracket follow.
const PARTIALLY_CORRECT: &str = "partially correct (";

const POINTS_OPENING: &str = "points ";

/// Each row has the words that open another of testlib's messages, the usual status, and the
/// statuses that builds for EJUDGE and CONTESTER give in its place.
const OPENINGS: [(&str, i32, &[i32]); 6] = [
    ("ok ", OK, &[CONTESTER_OK]),
    ("wrong answer ", WRONG_ANSWER, &[5, 0xAB]),
    ("wrong output format ", PRESENTATION_ERROR, &[0xAA]),
    ("FAIL ", FAIL, &[6, 0xA3]),
    (POINTS_OPENING, POINTS, &[]),
    ("unexpected eof ", UNEXPECTED_EOF, &[]),
];

pub static SPEC: ProtocolSpec = ProtocolSpec {
    arguments: |HelperFiles { input, output, answer, .. }| {
        vec![input.into(), output.into(), answer.into()]
    },
    pipes_output_to_checker: false,
    interactor_writes_output: true,
    generator: GeneratorCall::SeedAndSize,
    valid_status: OK,
    possibly_accepting: &[OK, CONTESTER_OK, POINTS],
    reply,
    describe_invalid: |status| format!("status {status}"),
    feedback_files: &[],
    award_files: &[],
    how_to_score: "to give a score, print `points X` on standard error and exit with 7",
    // Python and Java exit with 1 after an uncaught exception, or with 0 if it was in a thread.
    exceptions_resemble_verdicts: true,
    crash_means_invalid: false,
    // Many an interactor crashes when the solution ends early.
    interactor_failure_takes_precedence: false,
};

fn reply(status: i32, log: &str) -> Reply {
    if log.lines().any(gives_partial_credit) {
        return Reply::PartialCredit;
    }
    match usual_status(status, log) {
        OK => Reply::Verdict(Verdict::Accepted),
        WRONG_ANSWER => Reply::Verdict(Verdict::WrongAnswer),
        PRESENTATION_ERROR | DIRT | UNEXPECTED_EOF => Reply::Verdict(Verdict::PresentationError),
        POINTS => points_in(log).map_or(Reply::PartialCredit, Reply::Points),
        FAIL => Reply::HelperFailed("could not decide".into()),
        status => Reply::HelperFailed(format!("exited with status {status}")),
    }
}

/// The helper's own debugging comes before its message, so the last such line counts.
fn points_in(log: &str) -> Option<f64> {
    let message = log.lines().rev().find_map(|line| line.strip_prefix(POINTS_OPENING))?;
    message.split_whitespace().next()?.parse().ok().filter(|points: &f64| points.is_finite())
}

fn usual_status(status: i32, log: &str) -> i32 {
    let says = |opening| log.lines().any(|line| line.starts_with(opening));
    let row =
        OPENINGS.iter().find(|(opening, _, others)| others.contains(&status) && says(opening));
    row.map_or(status, |&(_, usual, _)| usual)
}

/// `_pc(n)` exits with n, or with 50 more in a build for TESTSYS, so its status can be that of any
/// verdict. Only its message tells it apart.
fn gives_partial_credit(line: &str) -> bool {
    // The helper's own debugging may come first, and need not have ended its line.
    let Some((before, after)) = line.split_once(PARTIALLY_CORRECT) else { return false };
    // The message of another verdict may quote the same words.
    let is_quoted = OPENINGS.iter().any(|(opening, ..)| before.starts_with(opening));
    !is_quoted && after.split_once(')').is_some_and(|(points, _)| points.parse::<u32>().is_ok())
}
