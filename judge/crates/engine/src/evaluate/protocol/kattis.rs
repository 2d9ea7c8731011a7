//! The protocol of ICPC and Kattis packages.
//!
//! An output validator is called with `INPUT ANSWER FEEDBACK_FOLDER/`, and reads the output on its
//! standard input. It exits with 42 or 43, and gives its reasons in files.

use model::{Award, Verdict};

use super::spec::{GeneratorCall, HelperFiles, ProtocolSpec, Reply};

const ACCEPTED: i32 = 42;
const WRONG_ANSWER: i32 = 43;

pub static SPEC: ProtocolSpec = ProtocolSpec {
    // The format promises that the folder's name ends in a separator.
    arguments: |HelperFiles { input, answer, folder, .. }| {
        vec![input.into(), answer.into(), folder.join("").into()]
    },
    pipes_output_to_checker: true,
    interactor_writes_output: false,
    generator: GeneratorCall::SeedAndSize,
    valid_status: ACCEPTED,
    possibly_accepting: &[ACCEPTED],
    reply,
    describe_invalid: |status| format!("status {status}, and not {ACCEPTED}"),
    feedback_files: &["judgemessage.txt", "judgeerror.txt", "teammessage.txt"],
    award_files: &[("score.txt", Award::Score), ("score_multiplier.txt", Award::Share)],
    how_to_score: "the output validator gives a score in score.txt, or in score_multiplier.txt",
    exceptions_resemble_verdicts: false,
    crash_means_invalid: true,
    interactor_failure_takes_precedence: true,
};

fn reply(status: i32, _: &str) -> Reply {
    match status {
        ACCEPTED => Reply::Verdict(Verdict::Accepted),
        WRONG_ANSWER => Reply::Verdict(Verdict::WrongAnswer),
        _ => Reply::HelperFailed(format!(
            "exited with status {status}, and not {ACCEPTED} or {WRONG_ANSWER}"
        )),
    }
}
