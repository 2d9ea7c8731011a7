//! The protocol of the tools of AtCoder's heuristic contests.
//!
//! The scorer is called with `INPUT OUTPUT`. It prints `Score = N` on either stream and exits with
//! 0, and a score of 0 means that the output is invalid.

use model::Verdict;

use super::spec::{GeneratorCall, HelperFiles, ProtocolSpec, Reply};

const RUST_PANIC: i32 = 101;

pub static SPEC: ProtocolSpec = ProtocolSpec {
    arguments: |HelperFiles { input, output, .. }| vec![input.into(), output.into()],
    pipes_output_to_checker: false,
    interactor_writes_output: false,
    generator: GeneratorCall::SeedFile { writes: "in/0000.txt" },
    valid_status: 0,
    possibly_accepting: &[0],
    reply,
    describe_invalid: |status| format!("status {status}"),
    feedback_files: &[],
    award_files: &[],
    how_to_score: "to give a score, print `Score = N`",
    exceptions_resemble_verdicts: false,
    crash_means_invalid: false,
    interactor_failure_takes_precedence: false,
};

fn reply(status: i32, log: &str) -> Reply {
    match (status, score_in(log)) {
        // The scorers of the early contests panic on an output that they cannot parse.
        (0, Some(0)) | (RUST_PANIC, None | Some(0)) => Reply::Verdict(Verdict::WrongAnswer),
        (0, Some(score)) => Reply::Points(score as f64),
        (0, None) => Reply::HelperFailed("printed no `Score = N`".into()),
        _ => Reply::HelperFailed(format!("exited with status {status}")),
    }
}

/// A complaint may quote the output, so a score of 0 wins over any other. The first contests print
/// the number alone, on the last line.
fn score_in(log: &str) -> Option<i64> {
    let scores = log.lines().filter_map(|line| line.strip_prefix("Score = ")?.trim().parse().ok());
    let labelled = scores.min_by_key(|&score: &i64| score != 0);
    labelled.or_else(|| log.lines().next_back()?.trim().parse().ok())
}
