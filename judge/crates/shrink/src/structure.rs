//! Guesses an input's structure: which of its numbers are counts, and what each of them counts.
//!
//! A *header* is a line that may hold counts. A *boundary* is a line on which a test case starts,
//! or the end of the input.

use std::collections::BTreeSet;

use crate::blocks;
use crate::document::Document;
use crate::list::{List, Sequence};
use crate::oracle::Validation;

/// Counts are looked for on this many lines. Later lines get their turn as the input shrinks.
const MAX_HEADERS: usize = 32;
/// A line with more tokens than this is taken for data.
pub const MAX_HEADER_WIDTH: usize = 6;
/// How many lines, or tokens on one line, may stand between a count and its items.
const MAX_GAP: usize = 2;

/// An input, and the lists that it may hold. The lists may contradict each other.
pub struct Structure<'a> {
    pub document: &'a Document<'a>,
    pub validation: Validation,
    /// The lists whose items are test cases.
    pub blocks: Vec<List>,
    /// The lists whose items are lines.
    pub rows: Vec<List>,
    /// The lists whose items are tokens or characters.
    pub columns: Vec<List>,
    /// The tokens that state the length of a trusted list.
    pub count_tokens: BTreeSet<usize>,
}

/// What one item of a line is made of.
#[derive(Clone, Copy)]
enum ItemShape {
    Tokens(usize),
    /// An item is one character of the line's last token.
    Character,
}

impl ItemShape {
    /// Reads `line` as items of this shape, if it has exactly `length` of them.
    fn sequence(self, document: &Document<'_>, line: usize, length: usize) -> Option<Sequence> {
        let tokens = &document.lines[line].tokens;
        let last_word = document.tokens[tokens.clone()].last();
        match (self, last_word) {
            (Self::Tokens(per_item), _) if tokens.len() == length * per_item => {
                Some(Sequence::Tokens { first: tokens.start, per_item })
            }
            (Self::Character, Some(word)) if word.len() == length => {
                Some(Sequence::Bytes { first: word.start })
            }
            _ => None,
        }
    }
}

impl<'a> Structure<'a> {
    pub fn new(document: &'a Document<'a>, validation: Validation) -> Self {
        let mut structure = Self {
            document,
            validation,
            blocks: Vec::new(),
            rows: Vec::new(),
            columns: Vec::new(),
            count_tokens: BTreeSet::new(),
        };
        let boundaries = structure.find_blocks();
        structure.find_counted_lists(&boundaries);

        for lists in [&mut structure.blocks, &mut structure.rows, &mut structure.columns] {
            lists.sort_by_key(|list| !list.is_trusted);
            if validation == Validation::None {
                lists.retain(|list| list.is_trusted);
            }
            let trusted = lists.iter().filter(|list| list.is_trusted);
            structure.count_tokens.extend(trusted.filter_map(|list| list.count_token));
        }
        structure
    }

    pub fn has_validator(&self) -> bool {
        self.validation == Validation::Validator
    }

    /// Whether lines and tokens may be deleted without lowering any count.
    pub fn may_ignore_counts(&self) -> bool {
        self.has_validator() || (self.count_tokens.is_empty() && self.blocks.is_empty())
    }

    /// The numbers that are data and not counts, each as its token and its value.
    pub fn values(&self) -> Vec<(usize, i128)> {
        let tokens = 0..self.document.tokens.len();
        let data = tokens.filter(|token| !self.count_tokens.contains(token));
        data.filter_map(|token| Some((token, self.document.number(token)?))).collect()
    }

    /// Adds the lists of test cases, and returns the boundaries.
    fn find_blocks(&mut self) -> BTreeSet<usize> {
        let mut all_boundaries = BTreeSet::from([0, self.document.lines.len()]);
        for blocks::Blocks { count_token, boundaries } in blocks::find(self.document) {
            let length = boundaries.len() - 1;
            // Blocks of one line each are only rows, which start with data and not with a header.
            if boundaries[length] - boundaries[0] > length {
                all_boundaries.extend(&boundaries);
            }
            let sequences = vec![Sequence::Blocks { boundaries }];
            let is_trusted = count_token.is_some() || self.blocks.is_empty();
            self.blocks.push(List { count_token, length, sequences, is_trusted });
        }
        all_boundaries
    }

    /// Adds the rows and the columns that the likely headers count. A header is likely near the
    /// top, at a boundary, where the width of the lines changes, and where a list of rows ends.
    fn find_counted_lists(&mut self, boundaries: &BTreeSet<usize>) {
        let document = self.document;
        let line_count = document.lines.len();
        let changes_width = |&line: &usize| document.width(line) != document.width(line - 1);
        let mut headers = BTreeSet::from_iter(0..=MAX_GAP);
        headers.extend((1..line_count).filter(changes_width).take(MAX_HEADERS));
        headers.extend(boundaries.iter().take(MAX_HEADERS));
        for _ in 0..MAX_HEADERS {
            let Some(line) = headers.pop_first().filter(|&line| line < line_count) else { break };
            self.find_inline_lists(line);
            if document.width(line) <= MAX_HEADER_WIDTH {
                headers.extend(self.find_rows(line, boundaries));
                self.find_columns(line, boundaries);
            }
        }
    }

    /// The numbers on `line` that could count something, each as its token and its value.
    fn counts_on(&self, line: usize) -> Vec<(usize, usize)> {
        let tokens = self.document.lines[line].tokens.clone().take(MAX_HEADER_WIDTH);
        let counts = tokens.filter_map(|token| Some((token, self.document.count(token)?)));
        counts.filter(|&(_, count)| count > 0).collect()
    }

    /// Adds the lists of lines that `header` counts. A list has as many lines as the count says, or
    /// one fewer, as a tree's edges do. Returns where the lists end, since a header may follow.
    fn find_rows(&mut self, header: usize, boundaries: &BTreeSet<usize>) -> Vec<usize> {
        let document = self.document;
        let line_count = document.lines.len();
        let have_one_width = |start: usize, end: usize| {
            end <= line_count
                && (start..end).all(|line| document.width(line) == document.width(start))
        };
        let mut ends = Vec::new();
        for (token, count) in self.counts_on(header) {
            // A list may start soon after the header, or where an earlier count's list ends.
            let mut likely_starts = BTreeSet::from_iter(header + 1..=header + 1 + MAX_GAP);
            likely_starts.extend(&ends);
            for length in [count, count - 1].into_iter().filter(|&length| length > 0) {
                let mut starts = Vec::from_iter(likely_starts.iter().copied());
                // It may also be the last thing in the input.
                if line_count > header + length && !starts.contains(&(line_count - length)) {
                    starts.push(line_count - length);
                }
                for start in starts {
                    let end = start + length;
                    if !have_one_width(start, end) && !boundaries.contains(&end) {
                        continue;
                    }
                    let follows_header = start == header + 1;
                    let is_trusted = follows_header
                        && length == count
                        && boundaries.contains(&header)
                        && boundaries.contains(&end);
                    let list = List::counted(token, length, vec![Sequence::Lines { first: start }]);
                    self.rows.push(List { is_trusted, ..list });
                    // One count may serve two lists in a row.
                    if follows_header && have_one_width(start, end + length) {
                        let both = [start, end].map(|first| Sequence::Lines { first });
                        self.rows.push(List::counted(token, length, both.into()));
                    }
                    if start <= header + 2 {
                        ends.push(end);
                    }
                }
            }
        }
        ends
    }

    /// Adds the lists of tokens or characters that `header` counts. Each lies in the first run of
    /// lines below the header that have the right number of items.
    fn find_columns(&mut self, header: usize, boundaries: &BTreeSet<usize>) {
        let document = self.document;
        for (token, count) in self.counts_on(header) {
            let candidates = [
                (count, ItemShape::Tokens(1)),
                (count, ItemShape::Character),
                (count - 1, ItemShape::Tokens(1)),
                (count, ItemShape::Tokens(2)),
            ];
            for (length, shape) in candidates.into_iter().filter(|&(length, _)| length > 0) {
                let sequence = |line: usize| shape.sequence(document, line, length);
                let below = header + 1..document.lines.len();
                let Some(start) = below.clone().find(|&line| sequence(line).is_some()) else {
                    continue;
                };
                let rows = || (start..below.end).map_while(sequence);
                let height = rows().count();
                let is_plausible = match shape {
                    ItemShape::Tokens(per_item) => per_item * length == count,
                    ItemShape::Character => {
                        document.number(document.lines[start].tokens.end - 1).is_none()
                    }
                };
                let fits_well = boundaries.contains(&header) && start == header + 1 && is_plausible;
                let list = |sequences| List::counted(token, length, sequences);

                // A square grid has one count for its rows and its columns.
                let is_square = height >= length && length > 1;
                if is_square {
                    let square = rows().take(length).chain([Sequence::Lines { first: start }]);
                    let is_trusted = fits_well && document.width(header) == 1 && height == length;
                    self.columns.push(List { is_trusted, ..list(square.collect()) });
                }
                let is_trusted = fits_well && !is_square;
                self.columns.push(List { is_trusted, ..list(rows().collect()) });
                // Arrays with separate counts may have the same length by chance.
                if height > 1 {
                    self.columns.extend(rows().take(2).map(|row| list(vec![row])));
                }
                // The lines that follow a grid may have its width by chance.
                for extra in (1..=MAX_GAP).filter(|extra| height > extra + 1) {
                    self.columns.push(list(rows().take(height - extra).collect()));
                }
            }
        }
    }

    /// Adds the lists that share `line` with their count, as in `3 10 20 30` or `5 hello`.
    fn find_inline_lists(&mut self, line: usize) {
        let tokens = self.document.lines[line].tokens.clone();
        for (token, length) in self.counts_on(line) {
            let following = tokens.end - token - 1;
            let last_word = &self.document.tokens[tokens.end - 1];
            if (length..=length + MAX_GAP).contains(&following) {
                let sequence = Sequence::Tokens { first: tokens.end - length, per_item: 1 };
                let is_trusted = token == tokens.start && following == length && length > MAX_GAP;
                let list = List::counted(token, length, vec![sequence]);
                self.columns.push(List { is_trusted, ..list });
            } else if following > 0 && last_word.len() == length {
                let sequence = Sequence::Bytes { first: last_word.start };
                self.columns.push(List::counted(token, length, vec![sequence]));
            }
        }
    }
}
