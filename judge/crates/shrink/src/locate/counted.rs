//! Finds the cuts around a row of the output, in an input that starts with its number of tests.

use model::NotLocated;

use super::frame::Frame;
use super::probe::{Cut, Prober, first_where};
use super::rows::is_blank;

/// This many lines are tried as a test's end, whatever they look like.
const NEARBY_LINES: usize = 64;
/// This many later lines that look like the start of a test must fail to pass for the same cut.
const MAX_RIVALS: usize = 4;

/// The cuts before and after the test that prints `row`, unless the frame does not fit.
pub fn cuts_around(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    count: usize,
    row: usize,
) -> Result<Option<[Cut; 2]>, NotLocated> {
    // With a lower count, the solution stops early, and so shows which rows each test prints.
    let rows_of = |prober: &mut Prober<'_, '_>, tests| {
        let rows = prober.run(&frame.input(std::slice::from_ref(&frame.body), tests))?;
        Ok(rows.filter(|rows| prober.output.rows.starts_with(rows)).map(|rows| rows.len()))
    };
    if rows_of(prober, 1)?.is_none_or(|rows| rows == prober.output.rows.len()) {
        return Ok(None);
    }
    let test = first_where(1..count, |tests| Ok(rows_of(prober, tests)? > Some(row)))?;
    let mut cuts = [Cut { line: frame.body.start, rows: 0, tests: 0 }; 2];
    for (side, tests) in [test - 1, test].into_iter().enumerate().filter(|&(_, tests)| tests > 0) {
        let Some(rows) = rows_of(prober, tests)? else { return Ok(None) };
        let earliest = Cut { line: cuts[0].line + 1, rows, tests };
        let Some(cut) = cut_from(prober, frame, earliest)? else { return Ok(None) };
        cuts[side] = cut;
    }
    Ok(Some(cuts))
}

/// The only cut with the rows and tests of `earliest`, on its line or a later one.
fn cut_from(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    earliest: Cut,
) -> Result<Option<Cut>, NotLocated> {
    let (body, at) = (&frame.body, |line| Cut { line, ..earliest });
    let filled = |line: &usize| !is_blank(frame.lines[*line]);
    // Lines that do not affect the output may follow those that are needed.
    let needed = first_where(earliest.line..body.end, |line| {
        let input = frame.input(std::slice::from_ref(&(body.start..line)), earliest.tests);
        Ok(prober.run(&input)?.is_some_and(|rows| rows == prober.output.rows[..earliest.rows]))
    })?;
    let is_likely = |&line: &usize| {
        line < needed + NEARBY_LINES || line == body.end || frame.looks_like_a_start(line)
    };
    for line in (needed..=body.end).filter(is_likely) {
        if !prober.confirms(frame, at(line))? {
            continue;
        }
        // If the tests all print the same, later lines pass for the cut too, and none is sure.
        let mut rivals = (line..body.end).filter(filled).map(|line| line + 1);
        let next = rivals.next();
        let alike = rivals.take(NEARBY_LINES).filter(|&line| frame.looks_like_a_start(line));
        for rival in next.into_iter().chain(alike.take(MAX_RIVALS)) {
            if prober.confirms(frame, at(rival))? {
                return Ok(None);
            }
        }
        return Ok(Some(at(line)));
    }
    Ok(None)
}
