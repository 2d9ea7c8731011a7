//! Orders the guesses that drop tests and elements. Only a validator can tell the right ones.

use std::sync::Arc;

use super::format::{Reading, Test, readings};
use super::references::Elements;
use super::removal::{REPAIRS, Removal};
use crate::chunks::{Chunk, chunks};
use crate::deletion::delete_chunks;
use crate::document::Document;
use crate::list::{List, Sequence};
use crate::oracle::{Guesses, Position};
use crate::structure::Structure;

/// Elements are dropped from this many tests. Later ones get their turn as the input shrinks.
const MAX_TESTS: usize = 4;

pub fn drop_tests<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    let list = |Reading { count_token, tests, .. }: Reading| {
        let ends = tests.iter().map(|test| test.lines.end);
        let boundaries = [tests[0].lines.start].into_iter().chain(ends).collect();
        let sequences = vec![Sequence::Blocks { boundaries }];
        List { count_token, length: tests.len(), sequences, is_trusted: false }
    };
    let with_several = checked_readings(structure).filter(|reading| reading.tests.len() > 1);
    delete_chunks(structure, Vec::from_iter(with_several.map(list)), from)
}

/// Tries only the plainest readings, which is quick and does most of the work on a large input.
pub fn drop_likely_elements<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    drop_elements(structure, from, Breadth { readings: 2, references: 2 })
}

/// Small inputs can be read in many ways, so there the plainest is often wrong.
pub fn drop_any_elements<'a>(structure: &'a Structure<'a>, from: Position) -> Guesses<'a> {
    drop_elements(structure, from, Breadth { readings: usize::MAX, references: usize::MAX })
}

/// How many readings are tried, and how many guesses at the references in each.
#[derive(Clone, Copy)]
struct Breadth {
    readings: usize,
    references: usize,
}

fn drop_elements<'a>(
    structure: &'a Structure<'a>,
    from: Position,
    breadth: Breadth,
) -> Guesses<'a> {
    let document = structure.document;
    let tests = checked_readings(structure)
        .take(breadth.readings)
        .flat_map(|it| it.tests.into_iter().take(MAX_TESTS));
    let mut kinds = Vec::new();
    for test in tests.map(Arc::new) {
        kinds.extend(elements_of(document, &test).map(|elements| (Arc::clone(&test), elements)));
    }
    let lengths = kinds.iter().map(|(_, elements)| elements.count).collect();
    let mut references = vec![None; kinds.len()];
    Box::new(chunks(lengths, from).flat_map(move |Chunk { position, list, items }| {
        let (test, elements) = kinds[list].clone();
        let references: &Arc<[_]> = references[list]
            .get_or_insert_with(|| elements.guess_references(document, &test).into());
        let references = Arc::clone(references);
        let count = if items.len() < elements.count {
            references.len().min(breadth.references) * REPAIRS.len()
        } else {
            0
        };
        (0..count).map(move |index| {
            let removal = Removal {
                document,
                test: &test,
                elements,
                references: &references[index / REPAIRS.len()],
                removed: items.clone(),
                repair: REPAIRS[index % REPAIRS.len()],
            };
            (position, document.edited(removal.edits()))
        })
    }))
}

fn checked_readings(structure: &Structure<'_>) -> impl Iterator<Item = Reading> {
    structure.has_validator().then(|| readings(structure.document)).into_iter().flatten()
}

/// Any small number on a fixed line may count elements, since vertices need have no list.
fn elements_of<'a>(document: &'a Document<'_>, test: &'a Test) -> impl Iterator<Item = Elements> {
    test.fixed_tokens.iter().filter_map(|&count_token| {
        let count = document.count(count_token).filter(|&count| count > 1)?;
        Some(Elements { count_token, count })
    })
}
