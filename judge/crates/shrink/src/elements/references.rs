//! Guesses which numbers of a test refer to its elements.

use std::ops::Range;

use super::format::{Section, Shape, Test};
use crate::document::Document;

const ALL_COLUMNS: Range<usize> = 0..usize::MAX;
const NO_COLUMN: Range<usize> = 0..0;
/// The columns of a section that may hold references, as in `u v weight` and `kind left right`.
const COLUMNS: [Range<usize>; 6] = [0..2, ALL_COLUMNS, 1..usize::MAX, 0..1, 1..2, NO_COLUMN];
/// This many of the likeliest guesses are tried.
const MAX_GUESSES: usize = 16;

/// The elements that one count of a test counts.
#[derive(Clone, Copy)]
pub struct Elements {
    pub count_token: usize,
    pub count: usize,
}

/// One guess at all the references to some elements.
#[derive(Clone)]
pub struct References {
    /// The number that stands for the first element.
    pub first_label: usize,
    /// The references of each section, in the order of the text.
    pub sections: Vec<Vec<Reference>>,
    /// A guess with less doubt is tried sooner.
    doubt: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reference {
    pub line: usize,
    pub token: usize,
    /// The element's index, from 0.
    pub element: usize,
}

impl Elements {
    pub fn guess_references(self, document: &Document<'_>, test: &Test) -> Vec<References> {
        let tokens = document.lines[test.lines.clone()].iter().flat_map(|line| line.tokens.clone());
        let has_zero = tokens.into_iter().any(|token| document.word(token) == b"0");
        let mut guesses = Vec::new();
        for first_label in [1, 0] {
            let doubt = if first_label == 0 && !has_zero { 3 } else { 0 };
            let mut partial = vec![References { first_label, sections: Vec::new(), doubt }];
            for section in &test.sections {
                let choices = self.choices(document, test, section, first_label);
                let extend = |guess: &References| {
                    Vec::from_iter(choices.iter().map(|(doubt, references)| References {
                        first_label,
                        sections: [&guess.sections[..], std::slice::from_ref(references)].concat(),
                        doubt: guess.doubt + doubt,
                    }))
                };
                partial = likeliest(partial.iter().flat_map(extend).collect());
            }
            guesses.extend(partial);
        }
        likeliest(guesses)
    }

    /// The different sets of references that `section` may hold, each with its doubt.
    fn choices(
        self,
        document: &Document<'_>,
        test: &Test,
        section: &Section,
        first_label: usize,
    ) -> Vec<(usize, Vec<Reference>)> {
        let is_count = |token: usize| {
            let mut counted = test.sections.iter().filter_map(|section| section.items);
            token == self.count_token || counted.any(|items| items.count_token == token)
        };
        let columns = match section.items.map(|items| items.shape) {
            Some(Shape::Characters) => &[NO_COLUMN][..],
            Some(Shape::Tokens) => &[ALL_COLUMNS, NO_COLUMN],
            _ => &COLUMNS,
        };
        let mut choices: Vec<(usize, Vec<Reference>)> = Vec::new();
        for columns in columns {
            let mut references = Vec::new();
            let mut has_strays = false;
            for line in section.lines.clone() {
                let tokens = document.lines[line].tokens.clone().take(columns.end);
                for token in tokens.skip(columns.start).filter(|&token| !is_count(token)) {
                    let Some(label) = document.number(token) else { continue };
                    match usize::try_from(label - first_label as i128) {
                        Ok(element) if element < self.count => {
                            references.push(Reference { line, token, element });
                        }
                        // The root of a tree has 0 or -1 for its parent.
                        _ => has_strays |= label != first_label as i128 - 1,
                    }
                }
            }
            let doubt = if has_strays { 3 } else { 0 };
            match choices.iter_mut().find(|(_, known)| *known == references) {
                Some((known_doubt, _)) => *known_doubt = doubt.min(*known_doubt),
                None => choices.push((doubt, references)),
            }
        }
        // Among columns that fit equally well, the order of `COLUMNS` decides.
        choices.sort_by_key(|&(doubt, _)| doubt);
        for (rank, (doubt, _)) in choices.iter_mut().enumerate() {
            *doubt += rank.min(2);
        }
        choices
    }
}

fn likeliest(mut guesses: Vec<References>) -> Vec<References> {
    guesses.sort_by_key(|guess| guess.doubt);
    guesses.truncate(MAX_GUESSES);
    guesses
}
