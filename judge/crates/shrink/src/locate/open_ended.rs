//! Finds the cuts around a row of the output, in an input that has no count of its tests.

use std::collections::BTreeSet;

use model::NotLocated;

use super::frame::Frame;
use super::probe::{Cut, Prober, first_where};
use crate::document::Document;
use crate::elements;

/// This many lines are tried as cuts, whatever they look like.
const NEARBY_LINES: usize = 256;

/// The cuts before and after the test that prints `row`, unless the frame does not fit.
pub fn cuts_around(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    row: usize,
) -> Result<Option<[Cut; 2]>, NotLocated> {
    let body = &frame.body;
    let mut cuts = [
        Cut { line: body.start, rows: 0, tests: 0 },
        Cut { line: body.end, rows: prober.output.rows.len(), tests: 0 },
    ];
    if !prober.confirms(frame, cuts[1])? {
        return Ok(None);
    }
    // A test that is cut short may print anything, so this is only where to start looking.
    let estimate = first_where(body.clone(), |line| {
        let input = frame.input(std::slice::from_ref(&(body.start..line)), 0);
        Ok(prober.attempt(&input)?.0.get(..=row) == prober.output.rows.get(..=row))
    })?;
    let mut lines = Vec::from_iter(body.clone());
    lines.sort_by_key(|line| line.abs_diff(estimate));
    // In a long input, a format that explains it saves trying every line.
    let mut hints = BTreeSet::new();
    if body.len() > NEARBY_LINES {
        hints.extend(elements::test_starts(&Document::new(&frame.lines.concat())));
    }
    let hinted = lines.iter().filter(|line| hints.contains(line)).take(NEARBY_LINES);
    let alike = lines.iter().filter(|&&line| frame.looks_like_a_start(line));
    let mut tried = BTreeSet::new();
    let mut try_line = |cuts: &mut [Cut; 2], line: usize| {
        let is_new = cuts[0].line < line && line < cuts[1].line && tried.insert(line);
        if is_new && let Some(cut) = cut_at(prober, frame, *cuts, line)? {
            cuts[usize::from(cut.rows > row)] = cut;
        }
        Ok(())
    };
    for &line in hinted {
        try_line(&mut cuts, line)?;
    }
    for &line in alike {
        // One row cannot be the output of two tests, so a long test need not be searched through.
        if cuts[1].rows - cuts[0].rows == 1 && line.abs_diff(estimate) > NEARBY_LINES {
            break;
        }
        try_line(&mut cuts, line)?;
    }
    lines.retain(|line| (cuts[0].line..cuts[1].line).contains(line));
    for &line in lines.iter().take(NEARBY_LINES) {
        try_line(&mut cuts, line)?;
    }
    let is_whole = cuts[1].rows - cuts[0].rows == prober.output.rows.len();
    if is_whole {
        return Ok(None);
    }
    // A solution that only sometimes crashes can hide a cut, and two tests would then pass for one.
    for &line in lines.iter().take(NEARBY_LINES) {
        if falls_apart_at(prober, frame, cuts, line)? {
            return Err(NotLocated::Unconfirmed);
        }
    }
    Ok(Some(cuts))
}

/// Whether the lines from `line` to the last cut print just the end of the rows between the cuts.
fn falls_apart_at(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    [first, last]: [Cut; 2],
    line: usize,
) -> Result<bool, NotLocated> {
    let between = &prober.output.rows[first.rows..last.rows];
    if between.len() < 2 || line <= first.line || line >= last.line {
        return Ok(false);
    }
    let (rows, _) = prober.attempt(&frame.input(std::slice::from_ref(&(line..last.line)), 0))?;
    Ok((1..between.len()).contains(&rows.len()) && between.ends_with(&rows))
}

/// The cut at `line`, if there is one. The line lies between the cuts `first` and `last`.
fn cut_at(
    prober: &mut Prober<'_, '_>,
    frame: &Frame<'_>,
    [first, last]: [Cut; 2],
    line: usize,
) -> Result<Option<Cut>, NotLocated> {
    // Most lines are ruled out by one short run, which takes only the tests between the two cuts.
    let input = frame.input(&[first.line..line, first.line..last.line], 0);
    let Some(rows) = prober.run(&input)? else { return Ok(None) };
    let between = first.rows..last.rows;
    let Some(before) = rows.len().checked_sub(between.len()) else { return Ok(None) };
    let cut = Cut { line, rows: first.rows + before, tests: 0 };
    let is_cut = cut.rows <= last.rows
        && prober.are_parts(&rows, &[first.rows..cut.rows, between])
        && prober.confirms(frame, cut)?;
    Ok(is_cut.then_some(cut))
}
