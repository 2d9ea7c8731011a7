//! A list within an input, and the edits that delete some of its items.

use std::ops::Range;

use crate::document::{Document, Edit, Span};

/// Items that can be deleted, provided that their count is lowered to match.
pub struct List {
    /// The token that states the list's length, if there is one.
    pub count_token: Option<usize>,
    pub length: usize,
    /// Each item has one element in every sequence. For example, a list of a grid's columns has a
    /// sequence for each row.
    pub sequences: Vec<Sequence>,
    /// Whether the list fits the input so well that it can be trusted without a validator.
    pub is_trusted: bool,
}

/// Consecutive elements of the input, one for each item of a list.
pub enum Sequence {
    /// Each element is a block of lines. The boundaries are the first line of each block, and the
    /// line after the last block.
    Blocks { boundaries: Vec<usize> },
    /// Each element is a line.
    Lines { first: usize },
    /// Each element is `per_item` tokens.
    Tokens { first: usize, per_item: usize },
    /// Each element is a byte.
    Bytes { first: usize },
}

impl List {
    pub fn uncounted(length: usize, sequence: Sequence) -> Self {
        Self { count_token: None, length, sequences: vec![sequence], is_trusted: false }
    }

    pub fn counted(count_token: usize, length: usize, sequences: Vec<Sequence>) -> Self {
        Self { count_token: Some(count_token), length, sequences, is_trusted: false }
    }

    /// The bytes of `items` in each sequence, with the spaces that deleting them would leave over.
    pub fn spans(&self, document: &Document<'_>, items: &Range<usize>) -> Vec<Span> {
        let Range { start, end } = *items;
        let span = |sequence: &Sequence| match *sequence {
            Sequence::Blocks { ref boundaries } => {
                document.span_of_lines(boundaries[start]..boundaries[end])
            }
            Sequence::Lines { first } => document.span_of_lines(first + start..first + end),
            Sequence::Bytes { first } => first + start..first + end,
            Sequence::Tokens { first, per_item } => {
                let tokens = first + start * per_item..first + end * per_item;
                if end < self.length {
                    document.span_with_space_after(tokens)
                } else {
                    document.span_with_space_before(tokens)
                }
            }
        };
        self.sequences.iter().map(span).collect()
    }

    /// The edits that delete `items` and lower the count.
    pub fn delete(&self, document: &Document<'_>, items: &Range<usize>) -> Vec<Edit> {
        let spans = self.spans(document, items);
        let mut edits: Vec<Edit> = spans.into_iter().map(|span| (span, Vec::new())).collect();
        if let Some(token) = self.count_token
            && let Some(count) = document.number(token)
        {
            edits.push(document.set(token, count - items.len() as i128));
        }
        edits
    }
}
