//! Searches for the formats that explain every line of an input.

use std::ops::Range;

use crate::document::Document;
use crate::structure::MAX_HEADER_WIDTH;

const MAX_PARTS: usize = 8;
/// The search looks at this many formats, and keeps the few that are plainest.
const MAX_STEPS: usize = 3000;
const MAX_READINGS: usize = 10;

/// A part of a format. A count is named by its index among the tokens of the test's fixed lines.
#[derive(Clone, Copy)]
enum Part {
    Fixed { width: usize },
    Counted { shape: Shape, count: usize, shortfall: usize },
}

/// How the items of a counted section are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The tokens of one line.
    Tokens,
    /// The characters of one word.
    Characters,
    /// Lines of one width.
    Rows,
    /// Lines of any widths.
    RaggedRows,
}

/// The lines that one part of a format takes up.
#[derive(Clone)]
pub struct Section {
    pub lines: Range<usize>,
    /// A fixed line has none.
    pub items: Option<Items>,
}

#[derive(Clone, Copy)]
pub struct Items {
    pub shape: Shape,
    pub count_token: usize,
    /// There are this many fewer items than the count says: 1 for the edges of a tree.
    pub shortfall: usize,
}

/// One test, or as much of it as has been read.
#[derive(Clone, Default)]
pub struct Test {
    pub lines: Range<usize>,
    pub sections: Vec<Section>,
    /// The tokens of the fixed lines.
    pub fixed_tokens: Vec<usize>,
}

/// The whole input, read by one format.
pub struct Reading {
    /// The token that states the number of tests, if there is one.
    pub count_token: Option<usize>,
    pub tests: Vec<Test>,
    cost: usize,
}

struct Search<'a> {
    document: &'a Document<'a>,
    /// For each line, the first later line of another width.
    width_changes: Vec<usize>,
    steps: usize,
    found: Vec<Reading>,
}

/// The plainest ways to read the input.
pub fn readings(document: &Document<'_>) -> Vec<Reading> {
    let length = document.lines.len();
    let mut width_changes = vec![length; length];
    for line in (1..length).rev() {
        let is_same = document.width(line) == document.width(line - 1);
        width_changes[line - 1] = if is_same { width_changes[line] } else { line };
    }
    let mut search = Search { document, width_changes, steps: 0, found: Vec::new() };
    for parts in 1..=MAX_PARTS {
        for start in 0..length.min(2) {
            search.extend(&mut Vec::new(), &Test::at(start), parts);
        }
        if search.found.len() >= MAX_READINGS {
            break;
        }
    }
    search.found.sort_by_key(|reading| reading.cost);
    search.found.truncate(MAX_READINGS);
    search.found
}

/// The lines on which a test of several lines starts, by any reading.
pub fn test_starts(document: &Document<'_>) -> impl Iterator<Item = usize> + use<> {
    let tests = readings(document).into_iter().flat_map(|reading| reading.tests);
    tests.filter(|test| test.lines.len() > 1).map(|test| test.lines.start)
}

impl Test {
    fn at(line: usize) -> Self {
        Self { lines: line..line, ..Self::default() }
    }
}

impl Part {
    /// Almost any short line passes for a fixed one, and any lines for ragged rows.
    fn cost(self) -> usize {
        match self {
            Self::Fixed { .. } => 4,
            Self::Counted { shape: Shape::RaggedRows, shortfall, .. } => 8 + shortfall,
            Self::Counted { shortfall, .. } => 2 + shortfall,
        }
    }
}

impl Search<'_> {
    /// Tries each way to add `more` parts to `format`, which has read the first test as `test`.
    fn extend(&mut self, format: &mut Vec<Part>, test: &Test, more: usize) {
        self.steps += 1;
        if more == 0 {
            let reading = self.read_all(format, test);
            self.found.extend(reading);
            return;
        }
        if test.lines.end == self.document.lines.len() || self.steps > MAX_STEPS {
            return;
        }
        let mut parts = Vec::new();
        for count in 0..test.fixed_tokens.len() {
            for shape in [Shape::Tokens, Shape::Characters, Shape::Rows, Shape::RaggedRows] {
                parts.extend([0, 1].map(|shortfall| Part::Counted { shape, count, shortfall }));
            }
        }
        parts.push(Part::Fixed { width: self.document.width(test.lines.end) });
        for part in parts {
            let Some(section) = self.section(part, test) else { continue };
            let Range { start, end } = section.lines;
            let is_ragged = matches!(part, Part::Counted { shape: Shape::RaggedRows, .. });
            if start < end && !(is_ragged && self.width_changes[start] >= end) {
                let mut longer = test.clone();
                self.push(&mut longer, section);
                format.push(part);
                self.extend(format, &longer, more - 1);
                format.pop();
            }
        }
    }

    /// Reads the tests after `first`. One line, such as `0 0`, may follow tests that have no count.
    fn read_all(&self, format: &[Part], first: &Test) -> Option<Reading> {
        let document = self.document;
        let mut tests = vec![first.clone()];
        let mut end = first.lines.end;
        while let Some(test) = self.read(format, end) {
            end = test.lines.end;
            tests.push(test);
        }
        let left = document.lines.len() - end;
        let count_token = (first.lines.start == 1).then_some(0);
        let fits = match count_token {
            Some(token) => {
                left == 0 && document.width(0) == 1 && document.count(token) == Some(tests.len())
            }
            None if tests.len() > 1 && left == 1 && document.width(end) == document.width(0) => {
                true
            }
            None => left == 0 || (left == 1 && self.is_zeros(end)),
        };
        let has_count = format.iter().any(|part| matches!(part, Part::Counted { .. }));
        let cost = format.iter().map(|part| part.cost()).sum();
        (fits && has_count).then_some(Reading { count_token, tests, cost })
    }

    fn is_zeros(&self, line: usize) -> bool {
        self.document.lines[line].tokens.clone().all(|token| self.document.number(token) == Some(0))
    }

    fn read(&self, format: &[Part], start: usize) -> Option<Test> {
        let mut test = Test::at(start);
        for &part in format {
            let section = self.section(part, &test)?;
            self.push(&mut test, section);
        }
        // A closing line of zeros would pass for a test with no items.
        let is_closing = test.lines.len() == 1 && self.is_zeros(start);
        (!is_closing).then_some(test)
    }

    fn push(&self, test: &mut Test, section: Section) {
        if section.items.is_none() {
            test.fixed_tokens.extend(self.document.lines[section.lines.start].tokens.clone());
        }
        test.lines.end = section.lines.end;
        test.sections.push(section);
    }

    /// The section that `part` makes of the lines after `test`, if they fit it.
    fn section(&self, part: Part, test: &Test) -> Option<Section> {
        let (document, start) = (self.document, test.lines.end);
        let tokens = document.lines.get(start).map(|line| line.tokens.clone());
        let (shape, count, shortfall) = match part {
            Part::Fixed { width } => {
                let fits = tokens?.len() == width && width <= MAX_HEADER_WIDTH;
                return fits.then_some(Section { lines: start..start + 1, items: None });
            }
            Part::Counted { shape, count, shortfall } => (shape, count, shortfall),
        };
        let count_token = test.fixed_tokens[count];
        let length = document.count(count_token)?.checked_sub(shortfall)?;
        let (fits, height) = match shape {
            Shape::Tokens => (tokens?.len() == length, 1),
            Shape::Characters => {
                let tokens = tokens.filter(|tokens| tokens.len() == 1)?;
                (document.word(tokens.start).len() == length && length > 1, 1)
            }
            Shape::Rows => {
                (length == 0 || *self.width_changes.get(start)? >= start + length, length)
            }
            Shape::RaggedRows => (start + length <= document.lines.len(), length),
        };
        let items = Some(Items { shape, count_token, shortfall });
        fits.then_some(Section { lines: start..start + height, items })
    }
}
