//! Finds the test cases in an input that holds several, each a block of lines.

use crate::document::Document;

/// Only this many numbers at the start of a line are tried as counts.
const MAX_COUNTS: usize = 3;
/// How many lines a block may have beyond those that its counts announce.
const MAX_FIXED_LINES: usize = 5;

/// One way to read the whole input as blocks.
#[derive(PartialEq, Eq)]
pub struct Blocks {
    /// The token that states the number of blocks, if there is one.
    pub count_token: Option<usize>,
    /// The first line of each block, and the line after the last block.
    pub boundaries: Vec<usize>,
}

/// A formula for a block's length in lines: a constant plus some numbers of the block's first line.
#[derive(Clone, Copy)]
struct LengthRule {
    fixed_lines: usize,
    /// Bit `i` is set if the line's `i`th number is added.
    count_mask: u32,
}

/// Finds every way to read the input as blocks that fits exactly. Those with a count come first.
pub fn find(document: &Document<'_>) -> Vec<Blocks> {
    let mut found = Vec::new();
    for count_mask in 0..1 << MAX_COUNTS {
        for fixed_lines in 0..=MAX_FIXED_LINES {
            let rule = LengthRule { fixed_lines, count_mask };
            found.extend(rule.counted_blocks(document));
            found.extend(rule.uncounted_blocks(document));
        }
    }
    found.sort_by_key(|blocks| blocks.count_token.is_none());
    found.dedup();
    found
}

impl LengthRule {
    /// Reads the input as a line that states the number of blocks, followed by just those blocks.
    fn counted_blocks(self, document: &Document<'_>) -> Option<Blocks> {
        let boundaries = self.boundaries(document, 1);
        let block_count = boundaries.len() - 1;
        if block_count == 0 || boundaries[block_count] != document.lines.len() {
            return None;
        }
        let mut tokens = document.first_line_tokens().take(MAX_COUNTS);
        let count_token = tokens.find(|&token| document.count(token) == Some(block_count))?;
        Some(Blocks { count_token: Some(count_token), boundaries })
    }

    /// Reads the input as blocks that state their own lengths, and perhaps a last line like `0 0`.
    fn uncounted_blocks(self, document: &Document<'_>) -> Option<Blocks> {
        if self.count_mask == 0 || self.fixed_lines == 0 {
            return None;
        }
        let boundaries = self.boundaries(document, 0);
        let block_count = boundaries.len() - 1;
        if block_count < 2 || boundaries[block_count] + 1 < document.lines.len() {
            return None;
        }
        Some(Blocks { count_token: None, boundaries })
    }

    /// Cuts blocks from the line `first` on, for as long as the rule holds and the blocks' first
    /// lines have the same width.
    fn boundaries(self, document: &Document<'_>, first: usize) -> Vec<usize> {
        let end_of_block = |&start: &usize| {
            let tokens = &document.lines.get(start)?.tokens;
            let mut end = start + self.fixed_lines;
            for column in (0..MAX_COUNTS).filter(|column| self.count_mask >> column & 1 == 1) {
                end += document.count(tokens.clone().nth(column)?)?;
            }
            let fits = end > start && end <= document.lines.len();
            if fits && tokens.len() == document.width(first) { Some(end) } else { None }
        };
        std::iter::successors(Some(first), end_of_block).collect()
    }
}
