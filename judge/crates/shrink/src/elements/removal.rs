//! The edits that remove elements from a test, with all that is indexed by them or refers to them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::format::{Items, Section, Shape, Test};
use super::references::{Elements, Reference, References};
use crate::document::{Document, Edit};
use crate::list::{List, Sequence};

/// What happens to the rows that refer to a removed element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repair {
    /// They refer to the first element that it is linked with, which contracts an edge. So a graph
    /// stays connected. An edge that becomes a loop, or the same as another, goes.
    MergeWithFirst,
    MergeWithLast,
    /// They go, as for a vertex that nothing needs.
    DropRows,
    /// They refer to the element before it, or else to the one after it, as the ends of ranges do.
    Previous,
    Next,
}

pub const REPAIRS: [Repair; 5] = [
    Repair::MergeWithFirst,
    Repair::DropRows,
    Repair::Previous,
    Repair::MergeWithLast,
    Repair::Next,
];

pub struct Removal<'a> {
    pub document: &'a Document<'a>,
    pub test: &'a Test,
    pub elements: Elements,
    pub references: &'a References,
    /// The indices of the elements to remove. At least one must remain.
    pub removed: Range<usize>,
    pub repair: Repair,
}

impl Removal<'_> {
    pub fn edits(&self) -> Vec<Edit> {
        let Self { document, elements, removed, .. } = self;
        let heirs = self.heirs();
        let remaining = elements.count - removed.len();
        let mut edits = vec![document.set(elements.count_token, remaining as i128)];
        let edges =
            self.sections().position(|(section, references)| self.has_edges(section, references));
        for (index, (section, references)) in self.sections().enumerate() {
            for &Reference { token, element, .. } in references {
                let heir = heirs[element];
                let place = if heir < removed.start { heir } else { heir - removed.len() };
                if place != element {
                    edits.push(document.set(token, (place + self.references.first_label) as i128));
                }
            }
            let Some(items) = section.items else { continue };
            if self.is_indexed(section, references) {
                edits.extend(self.delete_indexed(section, items));
            } else if matches!(items.shape, Shape::Rows | Shape::RaggedRows) {
                let lines = self.doomed_rows(references, &heirs, edges == Some(index));
                if items.count_token != elements.count_token && !lines.is_empty() {
                    let count = section.lines.len() + items.shortfall - lines.len();
                    edits.push(document.set(items.count_token, count as i128));
                }
                let spans = lines.into_iter().map(|line| document.lines[line].span.clone());
                edits.extend(spans.map(|span| (span, Vec::new())));
            }
        }
        edits
    }

    fn sections(&self) -> impl Iterator<Item = (&Section, &[Reference])> {
        self.test.sections.iter().zip(self.references.sections.iter().map(Vec::as_slice))
    }

    /// Whether each row of the section links two elements. Rows that are as many as the elements
    /// are taken to describe one element each.
    fn has_edges(&self, section: &Section, references: &[Reference]) -> bool {
        let is_list = |items: Items| {
            items.shape == Shape::Rows
                && (items.count_token != self.elements.count_token || items.shortfall > 0)
        };
        section.items.is_some_and(is_list) && references.len() >= 2 * section.lines.len().max(1)
    }

    /// Whether the section has an item for each element, or for each but the first.
    fn is_indexed(&self, section: &Section, references: &[Reference]) -> bool {
        section.items.is_some_and(|items| items.count_token == self.elements.count_token)
            && !self.has_edges(section, references)
    }

    /// The pairs of elements that share a row, or of which one is indexed and names the other.
    fn links(&self) -> Vec<[usize; 2]> {
        let mut links = Vec::new();
        for (section, references) in self.sections() {
            let Some(items) = section.items else { continue };
            if self.is_indexed(section, references) {
                links.extend(references.iter().map(|reference| {
                    let index = match items.shape {
                        Shape::Tokens => {
                            reference.token - self.document.lines[reference.line].tokens.start
                        }
                        _ => reference.line - section.lines.start,
                    };
                    [reference.element, index + items.shortfall]
                }));
            } else {
                let pairs = references.windows(2).filter(|pair| pair[0].line == pair[1].line);
                links.extend(pairs.map(|pair| [pair[0].element, pair[1].element]));
            }
        }
        links
    }

    /// For each element, the remaining one that takes its place.
    fn heirs(&self) -> Vec<usize> {
        fn root(heirs: &mut [usize], mut element: usize) -> usize {
            while heirs[element] != element {
                heirs[element] = heirs[heirs[element]];
                element = heirs[element];
            }
            element
        }
        let removed = &self.removed;
        let mut links = match self.repair {
            Repair::Previous | Repair::Next => Vec::new(),
            _ => self.links(),
        };
        if self.repair == Repair::MergeWithLast {
            links.reverse();
        }
        let mut heirs = Vec::from_iter(0..self.elements.count);
        for link in links {
            let [a, b] = link.map(|element| root(&mut heirs, element));
            if removed.contains(&b) {
                heirs[b] = a;
            } else if removed.contains(&a) {
                heirs[a] = b;
            }
        }
        let takes_next =
            removed.start == 0 || (self.repair == Repair::Next && removed.end < heirs.len());
        let neighbour = if takes_next { removed.end } else { removed.start - 1 };
        let roots = Vec::from_iter((0..heirs.len()).map(|element| root(&mut heirs, element)));
        roots
            .into_iter()
            .map(|root| if removed.contains(&root) { neighbour } else { root })
            .collect()
    }

    /// The lines that go from a section whose rows are not indexed by the elements.
    fn doomed_rows(
        &self,
        references: &[Reference],
        heirs: &[usize],
        are_edges: bool,
    ) -> Vec<usize> {
        let rows = references.chunk_by(|a, b| a.line == b.line);
        let (touched, untouched): (Vec<_>, Vec<_>) =
            rows.partition(|row| row.iter().any(|it| self.removed.contains(&it.element)));
        let ends =
            |row: &[Reference]| BTreeSet::from_iter(row.iter().take(2).map(|it| heirs[it.element]));
        let mut known = BTreeSet::new();
        let merges = matches!(self.repair, Repair::MergeWithFirst | Repair::MergeWithLast);
        if merges && are_edges {
            known.extend(untouched.into_iter().map(ends));
        }
        let is_doomed = |row: &&[Reference]| {
            self.repair == Repair::DropRows
                || (merges && are_edges && (ends(row).len() < 2 || !known.insert(ends(row))))
        };
        touched.into_iter().filter(is_doomed).map(|row| row[0].line).collect()
    }

    /// Deletes the removed elements' items. A square matrix loses their columns too.
    fn delete_indexed(&self, section: &Section, items: Items) -> Vec<Edit> {
        let document = self.document;
        let length = self.elements.count - items.shortfall;
        let within = |line: usize, shape: Shape| {
            let tokens = &document.lines[line].tokens;
            if shape == Shape::Tokens {
                let sequence = Sequence::Tokens { first: tokens.start, per_item: 1 };
                return (tokens.len() == length).then_some(sequence);
            }
            let word = document.tokens[tokens.clone()].first().filter(|_| tokens.len() == 1)?;
            (word.len() == length).then_some(Sequence::Bytes { first: word.start })
        };
        let first = section.lines.start;
        let sequences = match items.shape {
            Shape::Tokens | Shape::Characters => Vec::from_iter(within(first, items.shape)),
            Shape::Rows | Shape::RaggedRows => {
                let columns = [Shape::Tokens, Shape::Characters].into_iter().find_map(|shape| {
                    section
                        .lines
                        .clone()
                        .map(|line| within(line, shape))
                        .collect::<Option<Vec<_>>>()
                });
                columns.into_iter().flatten().chain([Sequence::Lines { first }]).collect()
            }
        };
        let start = self.removed.start.saturating_sub(items.shortfall);
        let list = List { count_token: None, length, sequences, is_trusted: false };
        list.delete(document, &(start..start + self.removed.len()))
    }
}
