//! Runs the solution on parts of the input, and holds what it prints against the whole run.

use std::ops::Range;

use model::NotLocated;

use super::frame::Frame;
use super::rows::{Labels, Margins, Row, Text};

/// Runs the failing solution on an input. It gives `None` once the search has to stop.
pub type Solution<'a> = &'a mut dyn FnMut(&[u8]) -> Option<Printed>;

pub struct Printed {
    pub output: Vec<u8>,
    /// The solution neither crashed nor broke a limit.
    pub ended_well: bool,
}

/// A place between two tests.
#[derive(Clone, Copy)]
pub struct Cut {
    /// The line of the input that follows.
    pub line: usize,
    /// How many rows of the output precede.
    pub rows: usize,
    /// How many tests precede. It is kept only in a counted frame.
    pub tests: usize,
}

pub struct Prober<'a, 's> {
    pub solution: Solution<'s>,
    pub labels: &'a Labels,
    /// These are left out of every output, and are not in the two texts below.
    pub margins: &'a Margins,
    pub output: &'a Text<'a>,
    pub answer: &'a Text<'a>,
}

impl Prober<'_, '_> {
    /// The rows that the solution prints for `input`, and whether it ended well.
    pub fn attempt(&mut self, input: &[u8]) -> Result<(Vec<Row>, bool), NotLocated> {
        let Printed { output, ended_well } = (self.solution)(input).ok_or(NotLocated::Stopped)?;
        Ok((self.margins.strip(self.labels.rows(&output)), ended_well))
    }

    /// The rows that the solution prints for `input`, if it ends well.
    pub fn run(&mut self, input: &[u8]) -> Result<Option<Vec<Row>>, NotLocated> {
        let (rows, ended_well) = self.attempt(input)?;
        Ok(ended_well.then_some(rows))
    }

    /// Whether the solution prints these `parts` of its whole output for `input`, and no more.
    pub fn prints(&mut self, input: &[u8], parts: &[Range<usize>]) -> Result<bool, NotLocated> {
        Ok(self.run(input)?.is_some_and(|rows| self.are_parts(&rows, parts)))
    }

    /// A row may also be the answer's, since a fault can depend on the tests that ran before.
    pub fn are_parts(&self, rows: &[Row], parts: &[Range<usize>]) -> bool {
        let is_row = |(row, at): (&Row, usize)| {
            self.output.rows.get(at) == Some(row) || self.answer.rows.get(at) == Some(row)
        };
        rows.len() == parts.iter().map(Range::len).sum::<usize>()
            && rows.iter().zip(parts.iter().cloned().flatten()).all(is_row)
    }

    /// Whether the input can be parted at `cut`.
    pub fn confirms(&mut self, frame: &Frame<'_>, cut: Cut) -> Result<bool, NotLocated> {
        let (body, tests) = (&frame.body, frame.count.unwrap_or(cut.tests));
        let (before, after) = (body.start..cut.line, cut.line..body.end);
        let (start, rest) = (0..cut.rows, cut.rows..self.output.rows.len());
        let doubled = frame.input(&[before.clone(), body.clone()], cut.tests + tests);
        let is_last = frame.count.map_or(after.is_empty(), |count| count == cut.tests);
        Ok(self.prints(&frame.input(&[before], cut.tests), std::slice::from_ref(&start))?
            && (is_last
                || self.prints(
                    &frame.input(&[after], tests - cut.tests),
                    std::slice::from_ref(&rest),
                )?)
            && self.prints(&doubled, &[start, 0..rest.end])?)
    }
}

/// The first value in `range` for which `holds`, or its end. It must hold for all later ones too.
pub fn first_where(
    Range { mut start, mut end }: Range<usize>,
    mut holds: impl FnMut(usize) -> Result<bool, NotLocated>,
) -> Result<usize, NotLocated> {
    while start < end {
        let middle = start.midpoint(end);
        if holds(middle)? {
            end = middle;
        } else {
            start = middle + 1;
        }
    }
    Ok(start)
}
