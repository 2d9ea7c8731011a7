//! Decides which rows of an output are to blame for its first difference from the answer.
//!
//! That need not be the row that differs. If a test leaves out its last line, the first row that
//! differs is the next test's, which is right.

use std::ops::Range;

use super::rows::{Row, Text};

/// The texts are realigned across at most this many missing or extra rows.
const MAX_SHIFT: usize = 2000;
/// This many equal rows in a run are as convincing as any more.
const LONG_RUN: usize = 64;

/// The rows of the output that one test must have printed for it to be the failing one. A range
/// that passes the output's last row stands for the end of the input. `row` is the first that
/// differs.
pub fn suspects(output: &Text<'_>, answer: &Text<'_>, row: usize) -> Range<usize> {
    let (got, expected) = (&output.rows[row..], &answer.rows[row..]);
    let is_heading = |rows: &[Row]| rows.first().is_some_and(|row| row.is_heading);
    let previous = row.saturating_sub(1)..row.max(1);
    if answer.headings_in(0..row) > 0 || is_heading(expected) {
        let headings = [output, answer].map(|text| text.headings_in(0..text.rows.len()));
        let ends_early = !is_heading(expected) && (is_heading(got) || got.is_empty());
        return match (headings[0] < headings[1], is_heading(expected)) {
            // A whole test is missing, and the row that stands in its place is another's.
            (true, true) => previous.start..row + 1,
            _ if ends_early => previous,
            _ => row..row + 1,
        };
    }
    let shift = shift(got, expected);
    let (longer, length) = (if shift > 0 { answer } else { output }, shift.unsigned_abs());
    if shift == 0 {
        // Many faults can hide a shift, but not a blank line that comes too early.
        let ends_early = got.len() != expected.len()
            && output.has_gap_before(row)
            && !answer.has_gap_before(row);
        return if ends_early { previous.start..row + 1 } else { row..row + 1 };
    }
    // Where rows repeat, the same edit could have been made further up.
    let slides = |&at: &usize| longer.rows[at] == longer.rows[at + length];
    let first = (0..row).rev().take_while(slides).last().unwrap_or(row);
    if shift < 0 {
        return first..row + length;
    }
    first.saturating_sub(1)..row + 1
}

/// The first block of the output that differs from the answer's, if both have as many blocks. It
/// is to blame only if it is all that one test printed, since a blank line may lie inside a test.
pub fn differing_block(output: &Text<'_>, answer: &Text<'_>) -> Option<Range<usize>> {
    let (got, expected) = (output.blocks(), answer.blocks());
    if got.len() != expected.len() || got.len() < 2 {
        return None;
    }
    let differs = |(got, expected): &(Range<usize>, Range<usize>)| {
        output.rows[got.clone()] != answer.rows[expected.clone()]
    };
    got.into_iter().zip(expected).find(differs).map(|(got, _)| got)
}

/// The rows of the answer that stand for the rows `got` of the output, whose first is in step.
pub fn expected_rows(output: &Text<'_>, answer: &Text<'_>, got: Range<usize>) -> Range<usize> {
    let length = answer.rows.len();
    if got.end == output.rows.len() {
        return got.start..length;
    }
    if output.rows[got.end].is_heading {
        let mut headings = (got.start..length).filter(|&row| answer.rows[row].is_heading);
        return got.start..headings.nth(output.headings_in(got.clone())).unwrap_or(length);
    }
    let rest = &output.rows[got.end..];
    let same_end = length.saturating_sub(rest.len());
    let ends = got.start..length.min(got.end + MAX_SHIFT) + 1;
    // The end after which the texts agree for longest is taken, and of those the least surprising.
    let fit = |&end: &usize| {
        let has_same_gap = answer.has_gap_before(end) == output.has_gap_before(got.end);
        let agreement = run(rest, &answer.rows[end..]);
        (has_same_gap, agreement, end == same_end, usize::MAX - end.abs_diff(got.end))
    };
    let end = if same_end == got.end { same_end } else { ends.max_by_key(fit).unwrap_or(length) };
    got.start..end
}

/// How many rows are missing at the start of `got`, or else minus how many are extra. It is 0 if a
/// row that is merely wrong explains the difference better.
fn shift(got: &[Row], expected: &[Row]) -> isize {
    if got.is_empty() || expected.is_empty() {
        return expected.len() as isize - got.len() as isize;
    }
    // In texts of one length, a shift needs a second fault to undo it, and so needs more evidence.
    let handicap = if got.len() == expected.len() { 8 } else { 0 };
    let mut best = (0, run(&got[1..], &expected[1..]) + handicap);
    if got.len() != expected.len() {
        best.1 = best.1.saturating_sub(1);
    }
    for length in 1..=MAX_SHIFT {
        let missing = expected.get(length..).map(|rest| (length as isize, run(got, rest)));
        let extra = got.get(length..).map(|rest| (-(length as isize), run(rest, expected)));
        for candidate in missing.into_iter().chain(extra) {
            if candidate.1 > best.1 {
                best = candidate;
            }
        }
    }
    best.0
}

/// How many rows the two have in common at their start. To agree to the very end counts most.
fn run(a: &[Row], b: &[Row]) -> usize {
    let length = a.iter().zip(b).take(LONG_RUN).take_while(|(a, b)| a == b).count();
    let is_complete = a.len() == b.len() && length == a.len().min(LONG_RUN);
    if is_complete { 2 * LONG_RUN } else { length }
}
