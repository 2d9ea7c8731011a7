//! The steps from a wrong run to its failing test: blame rows, find cuts, and run the test alone.

use std::ops::Range;

use model::{FailingTest, NotLocated};

use super::frame::Frame;
use super::probe::{Cut, Prober, Solution};
use super::rows::{self, Labels, Margins, Text, is_blank};
use super::{blame, counted, open_ended};

/// A run whose output differs from its answer.
pub struct WrongRun<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    pub answer: &'a [u8],
    /// The line of the first difference in the output and in the answer, from 1.
    pub lines: [u64; 2],
    /// Only white space differs.
    pub spacing_only: bool,
    /// The comparison lets the output break its lines anywhere.
    pub ignores_line_breaks: bool,
}

pub fn locate(run: &WrongRun<'_>, solution: Solution<'_>) -> Result<FailingTest, NotLocated> {
    let labels = &Labels::of(run.answer);
    let (output, answer) = (&Text::new(run.output, labels), &Text::new(run.answer, labels));
    let prober = &mut Prober { solution, labels, margins: &Margins::default(), output, answer };
    let found = test_printing(prober, run.input, &suspects(run, output, answer)?);
    if matches!(found, Err(NotLocated::BetweenTests))
        && let Some(block) = blame::differing_block(output, answer)
        && let Ok(test) = test_printing(prober, run.input, &block)
        && test.got == output.passage(block)
    {
        return Ok(test);
    }
    found
}

/// The test of `input` that prints the rows `suspects`, in the first frame that fits.
fn test_printing(
    prober: &mut Prober<'_, '_>,
    input: &[u8],
    suspects: &Range<usize>,
) -> Result<FailingTest, NotLocated> {
    if suspects.start >= prober.output.rows.len() {
        return Err(NotLocated::BetweenTests);
    }
    let input = rows::with_final_line_feed(input);
    let lines = Vec::from_iter(rows::lines(&input));
    for frame in Frame::guesses(&lines) {
        if let Some(test) = in_frame(prober, &frame, suspects.clone())? {
            return Ok(test);
        }
        if let Some(test) = within_margins(prober, &frame, suspects)? {
            return Ok(test);
        }
    }
    Err(NotLocated::NoSeparateTests)
}

/// The test that prints the rows `suspects`, unless the frame does not fit.
fn in_frame(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    suspects: Range<usize>,
) -> Result<Option<FailingTest>, NotLocated> {
    let cuts = match frame.count {
        Some(count) => counted::cuts_around(prober, frame, count, suspects.start)?,
        None => open_ended::cuts_around(prober, frame, suspects.start)?,
    };
    let Some([first, last]) = cuts else { return Ok(None) };
    let is_last_test = frame.lines[last.line..frame.body.end].iter().all(|line| is_blank(line));
    // Rows that are missing at the very start may be those of a test that printed nothing.
    let follows_silence = suspects.start == 0
        && first.line > frame.body.start
        && prober.output.rows.len() < prober.answer.rows.len();
    if (suspects.end > last.rows && !is_last_test) || follows_silence {
        return Err(NotLocated::BetweenTests);
    }
    run_alone(prober, frame, [first, last]).map(Some)
}

/// As [`in_frame`], for a solution that prints something even when there are no tests.
fn within_margins(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    suspects: &Range<usize>,
) -> Result<Option<FailingTest>, NotLocated> {
    // A skipped line and the closing lines may form a test together, and every cut is then off.
    if frame.count.is_none() && frame.body.start > 0 {
        return Ok(None);
    }
    let fixed = prober.run(&frame.input(&[], 0))?.filter(|rows| !rows.is_empty());
    let Some(margins) = &fixed.and_then(|rows| Margins::new(rows, &prober.output.rows)) else {
        return Ok(None);
    };
    let (Some(output), Some(answer)) =
        (&prober.output.within(margins), &prober.answer.within(margins))
    else {
        return Ok(None);
    };
    let skipped = margins.opening.len();
    if !(skipped..skipped + output.rows.len()).contains(&suspects.start) {
        return Ok(None);
    }
    let Prober { solution, labels, .. } = prober;
    let prober = &mut Prober { solution, labels, margins, output, answer };
    in_frame(prober, frame, suspects.start - skipped..suspects.end - skipped)
}

/// The rows of the output that the failing test must have printed.
fn suspects(
    run: &WrongRun<'_>,
    output: &Text<'_>,
    answer: &Text<'_>,
) -> Result<Range<usize>, NotLocated> {
    let row = output.row_from(run.lines[0]).min(answer.row_from(run.lines[1]));
    // Tokens are compared across lines, so a line that is too short or long shows only further on.
    let words =
        |text: &Text<'_>, row: usize| text.rows[row].text.split(|&byte| byte == b' ').count();
    if let Some(uneven) = (0..row).find(|&row| words(output, row) != words(answer, row)) {
        if run.ignores_line_breaks {
            return Err(NotLocated::NoWrongLine);
        }
        return Ok(blame::suspects(output, answer, uneven));
    }
    if run.spacing_only {
        // A blank line that is missing or extra belongs to no test more than to the next.
        let is_filled = |(text, line): (&[u8], u64)| {
            rows::lines(text).nth(line as usize - 1).is_some_and(|line| !is_blank(line))
        };
        let is_in_a_row = [run.output, run.answer].into_iter().zip(run.lines).all(is_filled);
        return if is_in_a_row { Ok(row..row + 1) } else { Err(NotLocated::BetweenTests) };
    }
    // A text that ends early, with no line feed, has its difference on its last line.
    let is_last = row + 1 == output.rows.len().min(answer.rows.len());
    let has_ended =
        is_last && output.rows[row] == answer.rows[row] && output.rows.len() != answer.rows.len();
    Ok(blame::suspects(output, answer, row + usize::from(has_ended)))
}

/// Describes the test between two cuts, provided that alone it prints what it did, or the answer.
fn run_alone(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    [first, last]: [Cut; 2],
) -> Result<FailingTest, NotLocated> {
    let (output, answer) = (prober.output, prober.answer);
    let (lines, got) = (first.line..last.line, first.rows..last.rows);
    let expected = blame::expected_rows(output, answer, got.clone());
    let standalone_input = frame.input(std::slice::from_ref(&lines), 1);
    let alone = prober.run(&standalone_input)?.ok_or(NotLocated::Unconfirmed)?;
    let passes_alone = alone != output.rows[got.clone()];
    if passes_alone && alone != answer.rows[expected.clone()] {
        return Err(NotLocated::Unconfirmed);
    }
    let number = match frame.count {
        Some(_) => Some(last.tests),
        None if answer.headings_in(expected.clone()) == 1 => {
            Some(answer.headings_in(0..expected.end))
        }
        None => None,
    };
    Ok(FailingTest {
        number,
        input: rows::passage(frame.lines, lines),
        expected: answer.passage(expected),
        got: output.passage(got),
        standalone_input,
        passes_alone,
    })
}
