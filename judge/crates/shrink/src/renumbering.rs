//! The passes for inputs whose numbers refer to items: permutations, graphs and cells of a grid.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::chunks::{Chunk, chunks};
use crate::document::{Document, Edit};
use crate::list::List;
use crate::oracle::{Guesses, Position};
use crate::structure::{MAX_HEADER_WIDTH, Structure};

/// An edge has its two vertices first on its line, and perhaps a weight after them.
const EDGE_COLUMNS: usize = 2;
const ALL_COLUMNS: usize = usize::MAX;

/// A number that may be the index of an item.
struct Reference {
    token: usize,
    /// The token's index within its line.
    column: usize,
    value: usize,
}

/// Deletes items, and renumbers the references to the items that remain.
pub fn delete_and_renumber<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    if !structure.has_validator() {
        return Box::new(std::iter::empty());
    }
    let document = structure.document;
    let lists = Vec::from_iter(structure.rows.iter().chain(&structure.columns));
    let lengths = lists.iter().map(|list| list.length).collect();
    Box::new(chunks(lengths, from).flat_map(move |Chunk { position, list, items }| {
        let deletion = lists[list].delete(document, &items);
        renumberings(document, lists[list], &items).into_iter().map(move |renumbering| {
            (position, document.edited([renumbering, deletion.clone()].concat()))
        })
    }))
}

/// Renumbers a graph's vertices so that no label is unused, and lowers the number of vertices in
/// the first line to match.
pub fn compact_labels<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let document = structure.document;
    let is_data = |token: &usize| !structure.count_tokens.contains(token);
    let header = document.first_line_tokens().take(MAX_HEADER_WIDTH).skip(from[0]).filter(is_data);
    let candidates = header.flat_map(|token| [(token, EDGE_COLUMNS), (token, ALL_COLUMNS)]);
    Box::new(candidates.filter_map(move |(size_token, columns)| {
        let unsigned = |token| usize::try_from(document.number(token)?).ok();
        let size = unsigned(size_token)?;
        let tokens = document.lines[1..].iter().flat_map(|line| line.tokens.clone().take(columns));
        let numbers = tokens.filter(is_data).filter_map(|token| Some((token, unsigned(token)?)));
        let labels = group_by_label(numbers.filter(|&(_, label)| label <= size));
        if labels.is_empty() {
            return None;
        }
        let mut edits = replace_with_ranks(document, &labels);
        edits.push(document.set(size_token, labels.len() as i128));
        Some(([size_token, 0, 0], document.edited(edits)))
    }))
}

/// The ways to renumber what remains of the input once the items `deleted` are gone from `list`.
fn renumberings(document: &Document<'_>, list: &List, deleted: &Range<usize>) -> Vec<Vec<Edit>> {
    if deleted.len() == list.length {
        return Vec::new();
    }
    let references = remaining_references(document, list, deleted);
    let mut renumberings = Vec::new();

    // The references may be labels, of which only the order matters.
    for columns in [ALL_COLUMNS, EDGE_COLUMNS] {
        let labels = references.iter().filter(|reference| reference.column < columns);
        let labels = group_by_label(labels.map(|reference| (reference.token, reference.value)));
        renumberings.push(replace_with_ranks(document, &labels));
    }

    // Those after the list may be indices into it, in every column or in one, from 1 or from 0.
    let list_spans = list.spans(document, &(0..list.length));
    let list_end = list_spans.iter().map(|span| span.end).max().unwrap_or(0);
    for only_column in [None, Some(0), Some(1)] {
        for first_index in [1, 0] {
            let mut edits = Vec::new();
            for &Reference { token, column, value } in &references {
                let is_index = document.tokens[token].start >= list_end
                    && only_column.is_none_or(|only| only == column);
                let shifted = value.saturating_sub(deleted.len());
                let new = shifted.max(deleted.start).max(first_index);
                if is_index && new < value {
                    edits.push(document.set(token, new as i128));
                }
            }
            renumberings.push(edits);
        }
    }
    renumberings.retain(|edits| !edits.is_empty());
    renumberings
}

/// The numbers below the list's count that do not exceed it, and that survive the deletion.
fn remaining_references(
    document: &Document<'_>,
    list: &List,
    deleted: &Range<usize>,
) -> Vec<Reference> {
    let Some(count_token) = list.count_token else { return Vec::new() };
    let Some(count) = document.count(count_token) else { return Vec::new() };
    let mut deleted_spans = list.spans(document, deleted);
    deleted_spans.sort_by_key(|span| span.start);
    let survives = |token: usize| {
        let at = document.tokens[token].start;
        let earlier = &deleted_spans[..deleted_spans.partition_point(|span| span.start <= at)];
        earlier.last().is_none_or(|span| at >= span.end)
    };

    let mut references = Vec::new();
    for line in document.lines.iter().filter(|line| line.tokens.start > count_token) {
        for (column, token) in line.tokens.clone().enumerate() {
            if let Some(value) = document.count(token)
                && value <= count
                && survives(token)
            {
                references.push(Reference { token, column, value });
            }
        }
    }
    references
}

/// Turns pairs of a token and its label into the tokens of each label.
fn group_by_label(pairs: impl Iterator<Item = (usize, usize)>) -> BTreeMap<usize, Vec<usize>> {
    let mut labels = BTreeMap::<usize, Vec<usize>>::new();
    for (token, label) in pairs {
        labels.entry(label).or_default().push(token);
    }
    labels
}

/// The edits that replace each label with its rank. Ranks start at 0 if that is a label, else at 1.
fn replace_with_ranks(document: &Document<'_>, labels: &BTreeMap<usize, Vec<usize>>) -> Vec<Edit> {
    let first_rank = if labels.contains_key(&0) { 0 } else { 1 };
    let mut edits = Vec::new();
    for (rank, (&label, tokens)) in (first_rank..).zip(labels) {
        if rank != label {
            edits.extend(tokens.iter().map(|&token| document.set(token, rank as i128)));
        }
    }
    edits
}
