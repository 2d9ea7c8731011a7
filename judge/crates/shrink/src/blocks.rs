//! Finds the test cases in an input that holds several, each a block of lines.

use super::document::Document;

/// How many numbers of a block's first line may announce lines, and how many more lines it may have.
const COUNTS: usize = 3;
const MOST_FIXED_LINES: usize = 5;

/// One way to read the whole input as blocks.
#[derive(PartialEq, Eq)]
pub struct Blocks {
    /// The token that says how many there are.
    pub count: Option<usize>,
    /// The line on which each starts, and the line after the last.
    pub bounds: Vec<usize>,
}

/// A block's length in lines: a constant, plus some numbers of its first line.
#[derive(Clone, Copy)]
struct Rule {
    fixed: usize,
    /// A bit for each such number.
    columns: u32,
}

/// Every reading that fits exactly: the announced number of blocks up to the end, or else blocks
/// that announce their own lengths, up to the end or to a closing line.
pub fn find(document: &Document<'_>) -> Vec<Blocks> {
    let total = document.lines.len();
    let header = document.lines.first().map_or(0..0, |line| line.tokens.clone());
    let mut found = Vec::new();
    for columns in 0..1 << COUNTS {
        for rule in (0..=MOST_FIXED_LINES).map(|fixed| Rule { fixed, columns }) {
            let bounds = rule.bounds(document, 1);
            let is_whole = bounds.len() > 1 && bounds.last() == Some(&total);
            let says_so = |&token: &usize| document.count(token) == Some(bounds.len() - 1);
            if let Some(count) = header.clone().take(COUNTS).find(says_so).filter(|_| is_whole) {
                found.push(Blocks { count: Some(count), bounds });
            }
            let bounds = rule.bounds(document, 0);
            let is_whole = bounds.len() > 2 && bounds[bounds.len() - 1] + 1 >= total;
            if columns != 0 && rule.fixed > 0 && is_whole {
                found.push(Blocks { count: None, bounds });
            }
        }
    }
    found.sort_by_key(|blocks| blocks.count.is_none());
    found.dedup();
    found
}

impl Rule {
    /// As far as the rule holds, with first lines that all look alike.
    fn bounds(self, document: &Document<'_>, first: usize) -> Vec<usize> {
        let next = |&start: &usize| {
            let tokens = &document.lines.get(start)?.tokens;
            let mut columns = (0..COUNTS).filter(|column| self.columns >> column & 1 == 1);
            let length = columns.try_fold(self.fixed, |length, column| {
                Some(length + document.count(tokens.clone().nth(column)?)?)
            })?;
            let is_alike = tokens.len() == document.width(first);
            Some(start + length)
                .filter(|&end| is_alike && end > start && end <= document.lines.len())
        };
        std::iter::successors(Some(first), next).collect()
    }
}
