//! Turns a difference into something to show: its place, a sentence, and the text round it.

use std::io::{self, BufRead, BufReader, Read};

use base::text::escape;
use model::{Excerpt, Mismatch};

use super::difference::{Difference, Kind};
use super::is_space;

const LINES_ABOVE: usize = 2;
const LINES_FROM_MISMATCH: usize = 4;
/// Bytes kept of a line: more than a report shows, so that it can tell when one was cut.
const WIDTH: usize = 512;

/// `output` and `answer` start where the difference's offsets do, after `lines_before` lines.
pub fn mismatch(
    difference: &Difference,
    output: impl Read,
    answer: impl Read,
    lines_before: u64,
) -> io::Result<Mismatch> {
    let output = excerpt(output, difference.offsets[0], lines_before)?;
    let answer = excerpt(answer, difference.offsets[1], lines_before)?;
    let Excerpt { line, column, token, .. } = output;
    let place = format!("line {line}, column {column}, token {token}");
    let (got, expected) = (token_at(&output), token_at(&answer));
    let summary = match &difference.kind {
        Kind::Spacing => format!(
            "only white space differs: line {line}, column {column}: expected {}, got {}",
            space_at(&answer),
            space_at(&output)
        ),
        Kind::Token => format!("{place}: expected {expected}, got {got}"),
        Kind::Number(error) => format!(
            "{place}: expected {expected}, got {got}: the error is {:.3e} ({:.3e} relative), and \
             {:e} is allowed",
            error.absolute,
            error.relative,
            error.allowed.absolute.max(error.allowed.relative)
        ),
        Kind::OutputEnds if (line, column) == (1, 1) => {
            format!("the output is empty: expected {expected}")
        }
        Kind::OutputEnds => format!(
            "the output ends early: expected {expected}, token {} of the answer's line {}",
            answer.token, answer.line
        ),
        Kind::AnswerEnds => format!("{place}: expected the end of the output, got {got}"),
    };
    Ok(Mismatch { spacing_only: matches!(difference.kind, Kind::Spacing), summary, output, answer })
}

/// The token that the mismatch is in or next to, in quotes.
fn token_at(excerpt: &Excerpt) -> String {
    const SHOWN: usize = 24;
    let before = excerpt.lead.rsplit(|&byte| is_space(byte)).next().unwrap_or_default();
    let rest = excerpt.rest.first().map_or(&[][..], Vec::as_slice);
    let after = rest.split(|&byte| is_space(byte)).next().unwrap_or_default();
    format!("`{}{}`", escape::ending(before, SHOWN), escape::brief(after, SHOWN))
}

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

fn excerpt(text: impl Read, offset: u64, lines_before: u64) -> io::Result<Excerpt> {
    let mut text = BufReader::with_capacity(32 << 10, text);
    let mut excerpt = read_up_to((&mut text).take(offset), lines_before)?;
    for _ in 0..LINES_FROM_MISMATCH {
        let mut line = Vec::new();
        if (&mut text).take(WIDTH as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.last() != Some(&b'\n') && text.skip_until(b'\n')? > 0 {
            line.push(b'\n');
        }
        excerpt.rest.push(line);
    }
    excerpt.hidden_lines = count_lines(text)?;

    // Two characters may differ only in their last byte.
    if let Some(rest) = excerpt.rest.first_mut().filter(|rest| is_continuation(rest[0])) {
        let last = excerpt.lead.utf8_chunks().last();
        let split = last.map_or(0, |chunk| chunk.invalid().len());
        rest.splice(..0, excerpt.lead.drain(excerpt.lead.len() - split..));
        excerpt.column -= u64::from(split > 0 && excerpt.column > 1);
    }
    Ok(excerpt)
}

/// The place at which `text` ends, and what leads up to it.
fn read_up_to(mut text: impl BufRead, lines_before: u64) -> io::Result<Excerpt> {
    let mut place = Excerpt { line: lines_before + 1, column: 1, token: 1, ..Excerpt::default() };
    let mut line_start = Vec::new();
    let mut in_token = false;
    while let block @ [_, ..] = text.fill_buf()? {
        for &byte in block {
            if byte == b'\n' {
                place.above.push(std::mem::take(&mut line_start));
                if place.above.len() > LINES_ABOVE {
                    line_start = place.above.remove(0);
                    line_start.clear();
                }
                place.lead.clear();
                (place.line, place.column, place.token) = (place.line + 1, 1, 1);
                in_token = false;
                continue;
            }
            if line_start.len() < WIDTH {
                line_start.push(byte);
            }
            if place.lead.len() == 2 * WIDTH {
                place.lead.drain(..WIDTH);
            }
            place.lead.push(byte);
            place.column += u64::from(!is_continuation(byte));
            place.token += u64::from(in_token && is_space(byte));
            in_token = !is_space(byte);
        }
        let length = block.len();
        text.consume(length);
    }
    Ok(place)
}

fn count_lines(mut text: impl BufRead) -> io::Result<u64> {
    let (mut lines, mut unfinished) = (0, false);
    while let block @ [.., last] = text.fill_buf()? {
        lines += memchr::memchr_iter(b'\n', block).count() as u64;
        unfinished = *last != b'\n';
        let length = block.len();
        text.consume(length);
    }
    Ok(lines + u64::from(unfinished))
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
