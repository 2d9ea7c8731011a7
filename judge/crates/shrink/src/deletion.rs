//! The passes that delete blocks, lines, tokens or characters.

use crate::chunks::{Chunk, chunks};
use crate::list::{List, Sequence};
use crate::oracle::{Guesses, Position};
use crate::structure::{MAX_HEADER_WIDTH, Structure};

/// At most this many lines, and this many tokens, are treated as lists without a count.
const MAX_UNCOUNTED: usize = 256;

pub fn blocks<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    delete_chunks(structure, &structure.blocks, from)
}

pub fn rows<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    delete_chunks(structure, &structure.rows, from)
}

pub fn columns<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    delete_chunks(structure, &structure.columns, from)
}

/// Deletes from lists that have no count: the input's lines, a line's tokens and a token's bytes.
pub fn uncounted<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    if !structure.may_ignore_counts() {
        return Box::new(std::iter::empty());
    }
    let document = structure.document;
    let mut lists = vec![List::uncounted(document.lines.len(), Sequence::Lines { first: 0 })];

    // Without a validator, a short line is taken for a record, which needs all its fields.
    let record_width = if structure.has_validator() { 1 } else { MAX_HEADER_WIDTH };
    let long_lines = document.lines.iter().filter(|line| line.tokens.len() > record_width);
    for line in long_lines.take(MAX_UNCOUNTED) {
        let sequence = Sequence::Tokens { first: line.tokens.start, per_item: 1 };
        lists.push(List::uncounted(line.tokens.len(), sequence));
    }

    // A short number is left to the passes that lower it.
    let is_long = |&token: &usize| {
        let short_length = if document.number(token).is_some() { 3 } else { 1 };
        document.word(token).len() > short_length
    };
    for token in (0..document.tokens.len()).filter(is_long).take(MAX_UNCOUNTED) {
        let word = &document.tokens[token];
        lists.push(List::uncounted(word.len(), Sequence::Bytes { first: word.start }));
    }
    delete_chunks(structure, lists, from)
}

pub fn delete_chunks<'a>(
    structure: &'a Structure<'a>,
    lists: impl AsRef<[List]> + Send + 'a,
    from: Position,
) -> Guesses<'a> {
    let document = structure.document;
    let lengths = lists.as_ref().iter().map(|list| list.length).collect();
    Box::new(chunks(lengths, from).filter_map(move |Chunk { position, list, items }| {
        let list = &lists.as_ref()[list];
        // Few problems allow an empty list, so only a validator can approve one.
        if items.len() == list.length && !structure.has_validator() {
            return None;
        }
        Some((position, document.edited(list.delete(document, &items))))
    }))
}
