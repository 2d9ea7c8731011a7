//! Guesses which numbers of an input are counts, and what each of them counts.

use std::collections::BTreeSet;
use std::ops::Range;

use super::blocks;
use super::document::{Document, Edit, Span};
use super::passes::Vetting;

/// Counts are looked for on this many lines. More come into view as the input shrinks.
const MOST_HEADERS: usize = 32;
/// A longer line is data.
pub const WIDEST_HEADER: usize = 6;
/// How many lines may stand between a count and its rows.
const WIDEST_GAP: usize = 2;

/// Items that can be dropped, if their count is lowered to match.
pub struct List {
    pub count: Option<usize>,
    pub length: usize,
    /// Each item has a part in every strand: a column of a grid, in every row.
    pub strands: Vec<Strand>,
    /// It fits so well that it can be trusted without a validator.
    is_sure: bool,
}

/// Where a list's items lie, from the first on.
pub enum Strand {
    /// The line on which each starts, and the line after the last.
    Blocks(Vec<usize>),
    Lines(usize),
    Tokens {
        first: usize,
        each: usize,
    },
    Bytes(usize),
}

/// What one item of a line is made of.
#[derive(Clone, Copy)]
enum Item {
    Tokens(usize),
    /// Of the line's last token.
    Character,
}

/// An input, and the lists that it may hold.
pub struct Outline<'a> {
    pub document: &'a Document<'a>,
    pub vetting: Vetting,
    pub blocks: Vec<List>,
    pub rows: Vec<List>,
    pub columns: Vec<List>,
    /// The tokens that count a sure list.
    pub counts: BTreeSet<usize>,
}

impl Item {
    /// The line as `length` such items, if it has exactly that many.
    fn strand(self, document: &Document<'_>, line: usize, length: usize) -> Option<Strand> {
        let tokens = &document.lines[line].tokens;
        match self {
            Self::Tokens(each) => (tokens.len() == length * each)
                .then_some(Strand::Tokens { first: tokens.start, each }),
            Self::Character => {
                let word = document.tokens[tokens.clone()].last()?;
                (word.len() == length).then_some(Strand::Bytes(word.start))
            }
        }
    }
}

impl List {
    pub fn uncounted(length: usize, strand: Strand) -> Self {
        Self { count: None, length, strands: vec![strand], is_sure: false }
    }

    /// The bytes of `items` in each strand, with the spaces that would be left over.
    pub fn spans(&self, document: &Document<'_>, items: &Range<usize>) -> Vec<Span> {
        let Range { start, end } = *items;
        let lines = |start: usize, end: usize| {
            document.lines[start].span.start..document.lines[end - 1].span.end
        };
        let span = |strand: &Strand| match *strand {
            Strand::Blocks(ref bounds) => lines(bounds[start], bounds[end]),
            Strand::Lines(first) => lines(first + start, first + end),
            Strand::Bytes(first) => first + start..first + end,
            Strand::Tokens { first, each } => {
                let (tokens, start) = (&document.tokens, first + start * each);
                let last = first + end * each - 1;
                let before = tokens[..start].last().map(|token| token.end);
                let on_line =
                    |&at: &usize| !document.text[at..tokens[start].start].contains(&b'\n');
                match end < self.length {
                    true => tokens[start].start..tokens[last + 1].start,
                    false => {
                        before.filter(on_line).unwrap_or(tokens[start].start)..tokens[last].end
                    }
                }
            }
        };
        self.strands.iter().map(span).collect()
    }

    pub fn without(&self, document: &Document<'_>, items: &Range<usize>) -> Vec<Edit> {
        let lowered =
            |token| Some(document.set(token, document.number(token)? - items.len() as i128));
        let removed = self.spans(document, items).into_iter().map(|span| (span, Vec::new()));
        removed.chain(self.count.and_then(lowered)).collect()
    }
}

impl<'a> Outline<'a> {
    pub fn new(document: &'a Document<'a>, vetting: Vetting) -> Self {
        let (blocks, rows, columns, counts) = Default::default();
        let mut outline = Self { document, vetting, blocks, rows, columns, counts };
        let total = document.lines.len();
        // Where a test case starts or ends.
        let mut bounds = BTreeSet::from([0, total]);
        for found in blocks::find(document) {
            // Blocks of one line are rows, and what they start with is data.
            if found.bounds[found.bounds.len() - 1] - found.bounds[0] >= found.bounds.len() {
                bounds.extend(&found.bounds);
            }
            let (count, length) = (found.count, found.bounds.len() - 1);
            let strands = vec![Strand::Blocks(found.bounds)];
            let is_sure = count.is_some() || outline.blocks.is_empty();
            outline.blocks.push(List { count, length, strands, is_sure });
        }

        let changes = (1..total).filter(|&line| document.width(line) != document.width(line - 1));
        let mut headers = BTreeSet::from_iter(changes.take(MOST_HEADERS).chain(0..=WIDEST_GAP));
        headers.extend(bounds.iter().take(MOST_HEADERS));
        for _ in 0..MOST_HEADERS {
            let Some(line) = headers.pop_first().filter(|&line| line < total) else { break };
            outline.find_counts_within(line);
            if document.width(line) <= WIDEST_HEADER {
                headers.extend(outline.find_rows(line, &bounds));
                outline.find_columns(line, bounds.contains(&line));
            }
        }

        for lists in [&mut outline.blocks, &mut outline.rows, &mut outline.columns] {
            lists.sort_by_key(|list| !list.is_sure);
            lists.retain(|list| list.is_sure || vetting == Vetting::Validator);
            outline.counts.extend(lists.iter().filter(|list| list.is_sure).flat_map(|l| l.count));
        }
        outline
    }

    /// The numbers on a line that could count something, each with its token.
    fn counts_on(&self, line: usize) -> Vec<(usize, usize)> {
        let tokens = self.document.lines[line].tokens.clone().take(WIDEST_HEADER);
        let counts = tokens.filter_map(|token| Some((token, self.document.count(token)?)));
        counts.filter(|&(_, count)| count > 0).collect()
    }

    /// Lines that `header` counts: as many as it says, or one fewer, as a tree's edges are. Returns
    /// where they end, since another count may stand there.
    fn find_rows(&mut self, header: usize, bounds: &BTreeSet<usize>) -> Vec<usize> {
        let (document, total) = (self.document, self.document.lines.len());
        let mut ends = Vec::new();
        for (token, count) in self.counts_on(header) {
            let near = (header + 1..).take(WIDEST_GAP + 1);
            let starts = BTreeSet::from_iter(near.chain(ends.iter().copied()));
            for length in [count, count - 1].into_iter().filter(|&length| length > 0) {
                let last = total.checked_sub(length).filter(|&start| start > header);
                for start in starts.iter().copied().chain(last.filter(|l| !starts.contains(l))) {
                    let is_even = |end: usize| {
                        end <= total
                            && (start..end).all(|l| document.width(l) == document.width(start))
                    };
                    let (end, count) = (start + length, Some(token));
                    if !is_even(end) && !bounds.contains(&end) {
                        continue;
                    }
                    let is_sure = start == header + 1
                        && document.count(token) == Some(length)
                        && bounds.contains(&header)
                        && bounds.contains(&end);
                    let strands = vec![Strand::Lines(start)];
                    self.rows.push(List { count, length, strands, is_sure });
                    if start == header + 1 && is_even(end + length) {
                        let strands = vec![Strand::Lines(start), Strand::Lines(end)];
                        self.rows.push(List { count, length, strands, is_sure: false });
                    }
                    ends.extend((start <= header + 2).then_some(end));
                }
            }
        }
        ends
    }

    /// Tokens or characters that `header` counts, in each line of the first run that has so many.
    fn find_columns(&mut self, header: usize, is_bound: bool) {
        let document = self.document;
        for (token, count) in self.counts_on(header) {
            let readings = [
                (count, Item::Tokens(1)),
                (count, Item::Character),
                (count - 1, Item::Tokens(1)),
                (count, Item::Tokens(2)),
            ];
            for (length, item) in readings.into_iter().filter(|&(length, _)| length > 0) {
                let strand = |line: usize| item.strand(document, line, length);
                let below = header + 1..document.lines.len();
                let Some(start) = below.clone().find(|&line| strand(line).is_some()) else {
                    continue;
                };
                let run = || (start..below.end).map_while(strand);
                let height = run().count();
                let is_plausible = match item {
                    Item::Tokens(each) => each * length == count,
                    Item::Character => {
                        document.number(document.lines[start].tokens.end - 1).is_none()
                    }
                };
                let is_sure = is_bound && start == header + 1 && is_plausible;
                let mut add = |strands: Vec<Strand>, is_sure| {
                    self.columns.push(List { count: Some(token), length, strands, is_sure });
                };
                // A square grid has one count for its rows and its columns.
                let is_square = height >= length && length > 1;
                if is_square {
                    let square = run().take(length).chain([Strand::Lines(start)]).collect();
                    add(square, is_sure && document.width(header) == 1 && height == length);
                }
                add(run().collect(), is_sure && !is_square);
                // Arrays with counts of their own may be as long as each other by chance.
                for alone in run().take(2).filter(|_| height > 1) {
                    add(vec![alone], false);
                }
                // So may the lines that follow a grid.
                for extra in (1..=WIDEST_GAP).filter(|extra| height > extra + 1) {
                    add(run().take(height - extra).collect(), false);
                }
            }
        }
    }

    /// A count that shares its line with what it counts.
    fn find_counts_within(&mut self, line: usize) {
        let tokens = self.document.lines[line].tokens.clone();
        for (token, length) in self.counts_on(line) {
            let (count, follow) = (Some(token), tokens.end - token - 1);
            let last = &self.document.tokens[tokens.end - 1];
            if (length..=length + WIDEST_GAP).contains(&follow) {
                let strands = vec![Strand::Tokens { first: tokens.end - length, each: 1 }];
                let is_sure = token == tokens.start && follow == length && length > WIDEST_GAP;
                self.columns.push(List { count, length, strands, is_sure });
            } else if follow > 0 && last.len() == length {
                let strands = vec![Strand::Bytes(last.start)];
                self.columns.push(List { count, length, strands, is_sure: false });
            }
        }
    }

    /// Whether lines and tokens may be dropped with no regard to any count.
    pub fn may_ignore_counts(&self) -> bool {
        self.vetting == Vetting::Validator || (self.counts.is_empty() && self.blocks.is_empty())
    }

    /// The numbers that are data, each with its token.
    pub fn values(&self) -> Vec<(usize, i128)> {
        let tokens = (0..self.document.tokens.len()).filter(|token| !self.counts.contains(token));
        tokens.filter_map(|token| Some((token, self.document.number(token)?))).collect()
    }
}
