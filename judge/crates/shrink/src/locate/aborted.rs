//! Finds the test at which the solution crashes or breaks a limit, in an input that counts its
//! tests.
//!
//! The lowest count with which the solution fails is the test's number. The tests before it run
//! through, and so show where it starts. Nothing shows where it ends.

use model::{AbortingTest, NotLocated};

use super::frame::Frame;
use super::probe::{Solution, first_where};
use super::rows::{self, Labels, is_blank};

/// This many lines are tried as the test's start, from the last that the earlier tests need.
const NEARBY_LINES: usize = 32;
/// This many lines are reported, from the test's start.
const SHOWN_LINES: usize = 8;

/// The caller must check that the test fails alone as the whole `input` did. The `answer`, which
/// may be empty, only tells which lines are headings.
pub fn locate_abort(
    input: &[u8],
    answer: &[u8],
    solution: Solution<'_>,
) -> Result<AbortingTest, NotLocated> {
    let input = rows::with_final_line_feed(input);
    let lines = Vec::from_iter(rows::lines(&input));
    let counted = Frame::guesses(&lines).into_iter().find_map(|it| Some((it.count?, it)));
    let (count, frame) = counted.ok_or(NotLocated::NeedsValidator)?;
    let body = &frame.body;
    let mut run = |parts: &[_], tests| {
        let printed = solution(&frame.input(parts, tests)).ok_or(NotLocated::Stopped)?;
        Ok::<_, NotLocated>(printed.ended_well.then_some(printed.output))
    };
    let up_to = |line| Vec::from_iter(std::iter::once(body.start..line));

    let number = first_where(1..count, |tests| Ok(run(&up_to(body.end), tests)?.is_none()))?;
    let earlier = number - 1;
    // A solution that fails with a count of 1 has not shown that the first line is a count.
    if earlier == 0 {
        return Err(NotLocated::NeedsValidator);
    }
    let printed = run(&up_to(body.end), earlier)?.ok_or(NotLocated::Unconfirmed)?;
    let labels = Labels::of(if answer.is_empty() { &printed } else { answer });
    let once = labels.rows(&printed);
    let needed = first_where(body.clone(), |line| {
        Ok(run(&up_to(line), earlier)?.is_some_and(|output| output == printed))
    })?;

    let twice = [&once[..], &once].concat();
    let mut starts = Vec::new();
    for line in (needed..body.end).take(NEARBY_LINES) {
        let output = run(&[body.start..line, body.clone()], 2 * earlier)?;
        if output.is_some_and(|output| labels.rows(&output) == twice) {
            starts.push(line);
        }
    }
    // If the earlier tests print the same whatever they read, several lines pass, and none is sure.
    let start = match starts[..] {
        [first, .., last] if lines[first..last].iter().all(|line| is_blank(line)) => first,
        [only] => only,
        _ => return Err(NotLocated::NeedsValidator),
    };
    Ok(AbortingTest {
        number,
        input: rows::passage(&lines, start..body.end.min(start + SHOWN_LINES)),
        standalone_input: frame.input(std::slice::from_ref(&(start..body.end)), 1),
    })
}
