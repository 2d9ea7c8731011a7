//! An output as the rows that stay the same wherever in an input their test stands.

use std::collections::BTreeSet;
use std::ops::Range;

use base::heading::{Headings, Numbered};
use model::Passage;

/// A line that is not blank, with single spaces, and without the number of its test.
#[derive(Clone, PartialEq, Eq)]
pub struct Row {
    pub text: Vec<u8>,
    pub is_heading: bool,
}

/// The labels that number the tests of an output.
pub struct Labels(BTreeSet<Vec<u8>>);

/// The rows that a solution prints once, before and after all the tests, such as `End of output`.
#[derive(Default)]
pub struct Margins {
    pub opening: Vec<Row>,
    pub closing: Vec<Row>,
}

/// A whole output or answer.
pub struct Text<'a> {
    lines: Vec<&'a [u8]>,
    pub rows: Vec<Row>,
    /// The index of each row's line.
    row_lines: Vec<usize>,
}

impl Labels {
    pub fn of(text: &[u8]) -> Self {
        let mut headings = Headings::default();
        for line in lines(text) {
            // A number that stands alone is a result, even if the results are 1, 2 and 3.
            let is_bare = line.trim_ascii().iter().all(u8::is_ascii_digit);
            headings.push(if is_bare { b"" } else { line });
        }
        let headings = Vec::from_iter(headings.latest());
        let most = headings.iter().map(|heading| heading.number).fold(2, u64::max);
        Self(headings.into_iter().filter(|it| it.number == most).map(|it| it.label).collect())
    }

    pub fn rows(&self, text: &[u8]) -> Vec<Row> {
        lines(text).filter(|line| !is_blank(line)).map(|line| self.row(line)).collect()
    }

    fn row(&self, line: &[u8]) -> Row {
        let heading = Numbered::parse(line)
            .filter(|it| self.0.contains(it.label) && !(it.label.is_empty() && is_blank(it.rest)));
        let parts = heading.as_ref().map_or([line, b""], |it| [it.label, it.rest]);
        let words = parts.into_iter().flat_map(|part| part.split(u8::is_ascii_whitespace));
        let text = Vec::from_iter(words.filter(|word| !word.is_empty())).join(&b' ');
        Row { text, is_heading: heading.is_some() }
    }
}

impl Margins {
    /// Parts the rows that are printed for no tests at all, if `output` allows just one way to.
    /// A closing row that was taken for an opening one would give each test its neighbour's rows.
    pub fn new(mut rows: Vec<Row>, output: &[Row]) -> Option<Self> {
        let fits = |&at: &usize| output.starts_with(&rows[..at]) && output.ends_with(&rows[at..]);
        let [at] = Vec::from_iter((0..=rows.len()).filter(fits))[..] else { return None };
        let closing = rows.split_off(at);
        Some(Self { opening: rows, closing })
    }

    /// Removes from `rows` each margin that they have.
    pub fn strip(&self, mut rows: Vec<Row>) -> Vec<Row> {
        if rows.starts_with(&self.opening) {
            rows.drain(..self.opening.len());
        }
        if rows.ends_with(&self.closing) {
            rows.truncate(rows.len() - self.closing.len());
        }
        rows
    }
}

impl<'a> Text<'a> {
    pub fn new(text: &'a [u8], labels: &Labels) -> Self {
        let lines = Vec::from_iter(lines(text));
        let row_lines = (0..lines.len()).filter(|&line| !is_blank(lines[line])).collect();
        Self { lines, rows: labels.rows(text), row_lines }
    }

    /// The text without its `margins`, if it has them.
    pub fn within(&self, margins: &Margins) -> Option<Self> {
        let rows =
            self.rows.strip_prefix(&margins.opening[..])?.strip_suffix(&margins.closing[..])?;
        let row_lines = self.row_lines[margins.opening.len()..][..rows.len()].to_vec();
        Some(Self { lines: self.lines.clone(), rows: rows.to_vec(), row_lines })
    }

    /// The first row on or below the line with the number `line`.
    pub fn row_from(&self, line: u64) -> usize {
        self.row_lines.partition_point(|&index| index as u64 + 1 < line)
    }

    /// Whether a blank line stands between `row` and the row above it.
    pub fn has_gap_before(&self, row: usize) -> bool {
        (1..self.rows.len()).contains(&row) && self.row_lines[row] > self.row_lines[row - 1] + 1
    }

    /// The runs of rows that blank lines set apart.
    pub fn blocks(&self) -> Vec<Range<usize>> {
        let gaps = (0..self.rows.len()).filter(|&row| self.has_gap_before(row));
        let bounds = Vec::from_iter([0].into_iter().chain(gaps).chain([self.rows.len()]));
        bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub fn headings_in(&self, rows: Range<usize>) -> usize {
        self.rows[rows].iter().filter(|row| row.is_heading).count()
    }

    pub fn passage(&self, rows: Range<usize>) -> Passage {
        match &self.row_lines[rows] {
            [] => Passage::default(),
            all => passage(&self.lines, all[0]..all[all.len() - 1] + 1),
        }
    }
}

/// The lines `range` of `lines`, without the blank ones at either end.
pub fn passage(lines: &[&[u8]], range: Range<usize>) -> Passage {
    let mut filled = range.clone().filter(|&line| !is_blank(lines[line]));
    let range = match filled.next() {
        Some(first) => first..filled.next_back().unwrap_or(first) + 1,
        None => range,
    };
    Passage { lines: range.start + 1..range.end + 1, text: lines[range].concat() }
}

pub fn with_final_line_feed(text: &[u8]) -> Vec<u8> {
    [text, if text.ends_with(b"\n") { b"" } else { b"\n" }].concat()
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

pub fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}
