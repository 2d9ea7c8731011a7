//! Guesses that make words and grids plainer, without making them shorter.

use std::collections::{BTreeMap, BTreeSet};

use super::document::Document;
use super::lists::Outline;
use super::passes::{Guesses, Place, Vetting, runs};

/// Replaces a word by the plainest one: wherever it stands, and then in one place.
pub fn words<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let document = outline.document;
    let mut places = BTreeMap::<_, Vec<usize>>::new();
    for token in (0..document.tokens.len()).filter(|&token| document.number(token).is_none()) {
        let word = document.word(token);
        places.entry((word.len(), word)).or_default().push(token);
    }
    let plainest = places.pop_first().filter(|_| outline.vetting == Vetting::Validator);
    let Some(((_, plainest), _)) = plainest else { return Box::new(std::iter::empty()) };
    let singles = Vec::from_iter(places.values().flatten().copied());
    let groups = places.into_values().chain(singles.into_iter().map(|token| vec![token]));
    Box::new(groups.enumerate().skip(from[0]).map(move |(index, tokens)| {
        let edits = tokens.iter().map(|&token| (document.tokens[token].clone(), plainest.to_vec()));
        ([index, 0, 0], document.edited(edits))
    }))
}

/// Replaces runs of characters by the lowest one there is, or by the first letters.
pub fn cells<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let (text, cells) = (outline.document.text, cells_of(outline));
    let symbols = BTreeSet::from_iter(cells.iter().map(|cell| text[cell.at]));
    let letters = symbols.iter().flat_map(|symbol| match symbol {
        b'a'..=b'z' => &b"ab"[..],
        b'A'..=b'Z' => b"AB",
        _ => b"",
    });
    let plain = BTreeSet::from_iter(symbols.iter().take(2).chain(letters).copied());
    Box::new(runs(vec![cells.len()], from).flat_map(move |(place, _, run)| {
        let guesses = plain.iter().filter_map(|&symbol| {
            let mut higher = cells[run.clone()].iter().filter(|c| text[c.at] > symbol).peekable();
            higher.peek()?;
            let mut guess = text.to_vec();
            higher.for_each(|cell| guess[cell.at] = symbol);
            Some((place, guess))
        });
        Vec::from_iter(guesses)
    }))
}

/// Lowers a digit of a grid together with the next one in its row or column, which keeps sums in
/// balance. A digit that reaches zero becomes the grid's blank.
pub fn digit_pairs<'a>(outline: &'a Outline<'a>, from: Place) -> Guesses<'a> {
    let (text, mut cells) = (outline.document.text, cells_of(outline));
    let blank = cells.iter().map(|cell| text[cell.at]).min().unwrap_or(b'0').min(b'0');
    cells.retain(|cell| matches!(text[cell.at], b'1'..=b'9'));
    let mut pairs = Vec::new();
    let mut above = BTreeMap::new();
    for (index, cell) in cells.iter().enumerate() {
        let left = cells[..index].last().filter(|left| left.row == cell.row).map(|left| left.at);
        let neighbours = left.into_iter().chain(above.insert(cell.column, cell.at));
        pairs.extend(neighbours.map(|neighbour| [neighbour, cell.at]));
    }
    Box::new(pairs.into_iter().enumerate().skip(from[0]).flat_map(move |(index, pair)| {
        (1..=text[pair[0]].min(text[pair[1]]) - b'0').rev().map(move |step| {
            let mut guess = text.to_vec();
            for at in pair {
                guess[at] = if text[at] - step == b'0' { blank } else { text[at] - step };
            }
            ([index, 0, 0], guess)
        })
    }))
}

struct Cell {
    at: usize,
    row: usize,
    column: usize,
}

/// The characters of words, and of numbers that stand like the rows of a grid. Without a validator
/// there is no telling a keyword from data, so then there are none.
fn cells_of(outline: &Outline<'_>) -> Vec<Cell> {
    let Document { lines, tokens, .. } = outline.document;
    let mut cells = Vec::new();
    for (row, line) in lines.iter().enumerate().filter(|_| outline.vetting == Vetting::Validator) {
        let is_alike = |other: Option<usize>| {
            other
                .and_then(|other| lines.get(other))
                .is_some_and(|o| o.span.len() == line.span.len())
        };
        let is_row =
            line.tokens.len() == 1 && (is_alike(row.checked_sub(1)) || is_alike(Some(row + 1)));
        for token in line.tokens.clone() {
            if outline.document.number(token).is_none() || (is_row && tokens[token].len() > 1) {
                let ascii =
                    tokens[token].clone().filter(|&at| outline.document.text[at].is_ascii());
                cells.extend(ascii.map(|at| Cell { at, row, column: at - line.span.start }));
            }
        }
    }
    cells
}
