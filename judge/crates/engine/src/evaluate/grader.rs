//! Has a problem's grader combine the grades of a group's members.
//!
//! The grader reads a line such as `AC 2.5` for each member, and prints one for the group.

use base::error::Result;
use base::escape;
use base::paths::display_path;
use model::{Grade, Io, Rules, Verdict};

use super::capture::{Captured, capture};
use super::runnable::Runnable;
use super::worker::Worker;

/// A verdict is written as the first word for it, so a grader sees only the format's own four.
const WORDS: [(&str, Verdict); 10] = [
    ("AC", Verdict::Accepted),
    ("WA", Verdict::WrongAnswer),
    ("WA", Verdict::PresentationError),
    ("TLE", Verdict::TimeLimit),
    ("RTE", Verdict::RuntimeError),
    ("RTE", Verdict::MemoryLimit),
    ("RTE", Verdict::OutputLimit),
    ("MLE", Verdict::MemoryLimit),
    ("OLE", Verdict::OutputLimit),
    ("PE", Verdict::PresentationError),
];

/// The grade that `grader` gives, or what went wrong with it.
pub fn ask_grader(
    worker: &mut Worker<'_>,
    grader: &Runnable,
    arguments: &[String],
    members: &[Grade],
) -> Result<Grade, String> {
    let fault = match run(worker, grader, arguments, members).map_err(|error| error.message)? {
        Captured::Failed(failure) => failure.message,
        Captured::Output(output) => match parse(&String::from_utf8_lossy(&output)) {
            Some(grade) => return Ok(grade),
            None => {
                format!(
                    "printed `{}`, and no verdict and score",
                    escape::brief(output.trim_ascii(), 60)
                )
            }
        },
    };
    Err(format!("the grader {} {fault}", display_path(grader.program.source())))
}

fn run(
    worker: &mut Worker<'_>,
    grader: &Runnable,
    arguments: &[String],
    members: &[Grade],
) -> Result<Captured> {
    let input = worker.staging.text_path(&String::from_iter(members.iter().map(line)))?;
    let command = grader.command(&Rules::default(), arguments.iter().map(Into::into).collect());
    capture(worker, grader, &command, &Io::default(), Some(&input), &|| false)
}

/// A member that was not checked has not been accepted.
fn line(Grade { verdict, score }: &Grade) -> String {
    let word = WORDS.iter().find(|row| row.1 == *verdict).map_or("WA", |row| row.0);
    format!("{word} {}\n", score.unwrap_or(0.0))
}

fn parse(output: &str) -> Option<Grade> {
    let [word, score] = Vec::from_iter(output.split_whitespace())[..] else { return None };
    let (_, verdict) = *WORDS.iter().find(|row| row.0 == word)?;
    let score = score.parse().ok().filter(|score: &f64| score.is_finite())?;
    Some(Grade { verdict, score: Some(score) })
}
