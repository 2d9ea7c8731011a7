//! Guesses that drop blocks, lines, tokens or characters.

use std::ops::Range;

use super::document::{Document, Edit};
use super::lists::{List, Outline, Strand, WIDEST_HEADER};
use super::numbers::ranks;
use super::passes::{Guesses, Place, Vetting, runs};

/// How many lines, and how many tokens, are taken apart with no count.
const MOST_UNCOUNTED: usize = 256;

pub fn blocks<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    from_lists(outline, &outline.blocks, from)
}

pub fn rows<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    from_lists(outline, &outline.rows, from)
}

pub fn columns<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    from_lists(outline, &outline.columns, from)
}

/// For what runs to the end of its line or of the input.
pub fn uncounted<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let document = outline.document;
    let mut lists = Vec::new();
    if outline.may_ignore_counts() {
        lists.push(List::uncounted(document.lines.len(), Strand::Lines(0)));
        // Without a validator, a short line is taken for a record, which needs all its fields.
        let fields = if outline.vetting == Vetting::Validator { 1 } else { WIDEST_HEADER };
        let lines = document.lines.iter().filter(|line| line.tokens.len() > fields);
        lists.extend(lines.take(MOST_UNCOUNTED).map(|line| {
            List::uncounted(line.tokens.len(), Strand::Tokens { first: line.tokens.start, each: 1 })
        }));
        // A short number is better lowered than cut.
        let is_long = |&token: &usize| {
            document.word(token).len() > if document.number(token).is_some() { 3 } else { 1 }
        };
        let words = (0..document.tokens.len()).filter(is_long).map(|token| &document.tokens[token]);
        let words = words.take(MOST_UNCOUNTED);
        lists.extend(words.map(|word| List::uncounted(word.len(), Strand::Bytes(word.start))));
    }
    from_lists(outline, lists, from)
}

fn from_lists<'a>(
    outline: &'a Outline<'a>,
    lists: impl AsRef<[List]> + Send + 'a,
    from: Place,
) -> Guesses<'a> {
    let lengths = lists.as_ref().iter().map(|list| list.length).collect();
    Box::new(runs(lengths, from).filter_map(move |(place, index, items)| {
        let (list, document) = (&lists.as_ref()[index], outline.document);
        // Few problems allow an empty list.
        let is_allowed = items.len() < list.length || outline.vetting == Vetting::Validator;
        is_allowed.then(|| (place, document.edited(list.without(document, &items))))
    }))
}

/// For items that other numbers refer to: a permutation, a tree's edges, a grid and a cell in it.
pub fn with_references<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let lists = outline.rows.iter().chain(&outline.columns);
    let lists = Vec::from_iter(lists.filter(|_| outline.vetting == Vetting::Validator));
    let lengths = lists.iter().map(|list| list.length).collect();
    Box::new(runs(lengths, from).flat_map(move |(place, index, items)| {
        let (list, document) = (lists[index], outline.document);
        let dropped = list.without(document, &items);
        let mendings = (items.len() < list.length).then(|| mendings(document, list, &items));
        let mendings = mendings.into_iter().flatten().filter(|mending| !mending.is_empty());
        mendings.map(move |mending| (place, document.edited([mending, dropped.clone()].concat())))
    }))
}

/// Ways to renumber what is left of the input once `items` are gone.
fn mendings(document: &Document<'_>, list: &List, items: &Range<usize>) -> Vec<Vec<Edit>> {
    let Some((token, count)) = list.count.and_then(|token| Some((token, document.count(token)?)))
    else {
        return Vec::new();
    };
    let mut gone = list.spans(document, items);
    gone.sort_by_key(|span| span.start);
    let is_left = |token: usize| {
        let at = document.tokens[token].start;
        gone[..gone.partition_point(|span| span.start <= at)].last().is_none_or(|s| at >= s.end)
    };
    let whole = list.spans(document, &(0..list.length));
    let list_end = whole.iter().map(|span| span.end).max().unwrap_or(0);
    let below = document.lines.iter().filter(|line| line.tokens.start > token);
    let numbered = below.flat_map(|line| line.tokens.clone().enumerate());
    let references = Vec::from_iter(numbered.filter_map(|(column, token)| {
        let value = document.count(token).filter(|&value| value <= count && is_left(token))?;
        Some((column, token, value))
    }));

    let mut mendings = Vec::new();
    for columns in [usize::MAX, 2] {
        let labels = references.iter().filter(|reference| reference.0 < columns);
        mendings.push(ranks(document, labels.map(|&(_, token, value)| (token, value))).0);
    }
    for (column, base) in [None, Some(0), Some(1)].into_iter().flat_map(|c| [(c, 1), (c, 0)]) {
        let shifted = references.iter().filter_map(|&(own_column, token, value)| {
            let is_meant = document.tokens[token].start >= list_end
                && column.is_none_or(|column| column == own_column);
            let new = value.saturating_sub(items.len()).max(items.start).max(base);
            (is_meant && new < value).then(|| document.set(token, new as i128))
        });
        mendings.push(shifted.collect());
    }
    mendings
}
