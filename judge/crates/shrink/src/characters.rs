//! The passes that simplify words and grids by replacing their characters.
//!
//! Only a validator can tell a keyword from data, so without one these passes make no guesses.

use std::collections::{BTreeMap, BTreeSet};

use crate::chunks::chunks;
use crate::document::Document;
use crate::oracle::{Guesses, Position};
use crate::structure::Structure;

/// A character that may be replaced.
struct Cell {
    offset: usize,
    row: usize,
    column: usize,
}

/// Replaces a word with the input's shortest word: first everywhere, and then one token at a time.
pub fn replace_words<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    if !structure.has_validator() {
        return Box::new(std::iter::empty());
    }
    let document = structure.document;
    let mut occurrences = BTreeMap::<_, Vec<usize>>::new();
    for token in (0..document.tokens.len()).filter(|&token| document.number(token).is_none()) {
        let word = document.word(token);
        occurrences.entry((word.len(), word)).or_default().push(token);
    }
    let Some(((_, shortest), _)) = occurrences.pop_first() else {
        return Box::new(std::iter::empty());
    };
    let singles = Vec::from_iter(occurrences.values().flatten().copied());
    let groups = occurrences.into_values().chain(singles.into_iter().map(|token| vec![token]));
    Box::new(groups.enumerate().skip(from[0]).map(move |(index, tokens)| {
        let edits = tokens.iter().map(|&token| (document.tokens[token].clone(), shortest.to_vec()));
        ([index, 0, 0], document.edited(edits))
    }))
}

/// Replaces chunks of characters with one of the two lowest in the input, or with `a` or `b`.
pub fn replace_characters<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let text = structure.document.text;
    let cells = cells(structure);
    let alphabet = BTreeSet::from_iter(cells.iter().map(|cell| text[cell.offset]));
    let first_letters = alphabet.iter().flat_map(|character| match character {
        b'a'..=b'z' => &b"ab"[..],
        b'A'..=b'Z' => b"AB",
        _ => b"",
    });
    let replacements = BTreeSet::from_iter(alphabet.iter().take(2).chain(first_letters).copied());
    Box::new(chunks(vec![cells.len()], from).flat_map(move |chunk| {
        let cells = &cells[chunk.items];
        let mut guesses = Vec::new();
        for &replacement in &replacements {
            if cells.iter().any(|cell| text[cell.offset] > replacement) {
                let mut guess = text.to_vec();
                for cell in cells {
                    guess[cell.offset] = text[cell.offset].min(replacement);
                }
                guesses.push((chunk.position, guess));
            }
        }
        guesses
    }))
}

/// Lowers a digit of a grid together with the next one in its row or column, which keeps sums in
/// balance. A digit that reaches zero becomes the character that the grid uses for an empty cell.
pub fn lower_digit_pairs<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let text = structure.document.text;
    let mut cells = cells(structure);
    let empty = cells.iter().map(|cell| text[cell.offset]).fold(b'0', u8::min);
    cells.retain(|cell| matches!(text[cell.offset], b'1'..=b'9'));

    let mut pairs = Vec::new();
    let mut last_in_column = BTreeMap::new();
    for (index, cell) in cells.iter().enumerate() {
        if let Some(left) = cells[..index].last()
            && left.row == cell.row
        {
            pairs.push([left.offset, cell.offset]);
        }
        if let Some(above) = last_in_column.insert(cell.column, cell.offset) {
            pairs.push([above, cell.offset]);
        }
    }
    Box::new(pairs.into_iter().enumerate().skip(from[0]).flat_map(move |(index, pair)| {
        let smaller_digit = text[pair[0]].min(text[pair[1]]) - b'0';
        (1..=smaller_digit).rev().map(move |step| {
            let mut guess = text.to_vec();
            for offset in pair {
                let lowered = text[offset] - step;
                guess[offset] = if lowered == b'0' { empty } else { lowered };
            }
            ([index, 0, 0], guess)
        })
    }))
}

/// The ASCII characters of all words, and of the numbers that look like rows of a grid.
fn cells(structure: &Structure<'_>) -> Vec<Cell> {
    if !structure.has_validator() {
        return Vec::new();
    }
    let document = structure.document;
    let mut cells = Vec::new();
    for (row, line) in document.lines.iter().enumerate() {
        let is_grid_row = is_grid_row(document, row);
        for token in line.tokens.clone() {
            let span = document.tokens[token].clone();
            if document.number(token).is_none() || (is_grid_row && span.len() > 1) {
                for offset in span.filter(|&offset| document.text[offset].is_ascii()) {
                    cells.push(Cell { offset, row, column: offset - line.span.start });
                }
            }
        }
    }
    cells
}

/// Whether the line `row` is a single token, and is as long as the line above or below it.
fn is_grid_row(document: &Document<'_>, row: usize) -> bool {
    let lines = &document.lines;
    let mut neighbours = lines[..row].last().into_iter().chain(lines.get(row + 1));
    document.width(row) == 1 && neighbours.any(|other| other.span.len() == lines[row].span.len())
}
