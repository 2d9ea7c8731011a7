//! Describes a difference in one sentence, with an excerpt of each text.

use std::io::{self, Read};

use base::escape;
use model::{Excerpt, Mismatch};

use crate::difference::{Difference, Kind};
use crate::excerpt;
use crate::white_space::is_space;

/// Describes `difference`. Its offsets count from the start of the readers `output` and `answer`,
/// which both begin `lines_before` lines into their texts.
pub fn mismatch(
    difference: &Difference,
    output: impl Read,
    answer: impl Read,
    lines_before: u64,
) -> io::Result<Mismatch> {
    let output = excerpt::around(output, difference.offsets[0], lines_before)?;
    let answer = excerpt::around(answer, difference.offsets[1], lines_before)?;
    let Excerpt { line, column, token, .. } = output;
    let position = format!("line {line}, column {column}, token {token}");
    let (got, expected) = (token_at(&output), token_at(&answer));
    let summary = match &difference.kind {
        Kind::Spacing => format!(
            "only white space differs: line {line}, column {column}: expected {}, got {}",
            space_at(&answer),
            space_at(&output)
        ),
        Kind::Token => format!("{position}: expected {expected}, got {got}"),
        Kind::Number(deviation) => format!(
            "{position}: expected {expected}, got {got}: the error is {:.3e} ({:.3e} relative), \
             and {:e} is allowed",
            deviation.absolute,
            deviation.relative,
            deviation.allowed.absolute.max(deviation.allowed.relative)
        ),
        Kind::OutputEnds if (line, column) == (1, 1) => {
            format!("the output is empty: expected {expected}")
        }
        Kind::OutputEnds => format!(
            "the output ends early: expected {expected}, token {} of the answer's line {}",
            answer.token, answer.line
        ),
        Kind::AnswerEnds => format!("{position}: expected the end of the output, got {got}"),
    };
    let spacing_only = matches!(difference.kind, Kind::Spacing);
    Ok(Mismatch { spacing_only, summary, output, answer, heading: None })
}

/// The token that the mismatch is in or next to, in quotes.
fn token_at(excerpt: &Excerpt) -> String {
    const MAX_SHOWN: usize = 24;
    let before = excerpt.line_prefix.rsplit(|&byte| is_space(byte)).next().unwrap_or_default();
    let rest = excerpt.rest.first().map_or(&[][..], Vec::as_slice);
    let after = rest.split(|&byte| is_space(byte)).next().unwrap_or_default();
    format!("`{}{}`", escape::ending(before, MAX_SHOWN), escape::brief(after, MAX_SHOWN))
}

/// Names the white space at the mismatch, or the token if there is no white space.
fn space_at(excerpt: &Excerpt) -> String {
    match excerpt.rest.first().and_then(|line| line.first()) {
        None => "the end of the text".into(),
        Some(b'\n') => "a line break".into(),
        Some(b' ') => "a space".into(),
        Some(b'\t') => "a tab".into(),
        Some(&byte) if is_space(byte) => format!("`{}`", byte.escape_ascii()),
        Some(_) => token_at(excerpt),
    }
}
