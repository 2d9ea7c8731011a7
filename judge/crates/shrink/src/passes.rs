//! Runs the passes in order until none of them makes progress.

use base::error::Result;

use crate::document::Document;
use crate::oracle::{Guesses, Oracle, Position, Validation};
use crate::structure::Structure;
use crate::{characters, deletion, elements, numbers, renumbering};

/// A function that makes one kind of guess, starting from a position.
type Pass = for<'a> fn(&'a Structure<'a>, Position) -> Guesses<'a>;

/// The passes that remove the most for each guess come first.
const PASSES: [Pass; 15] = [
    deletion::blocks,
    elements::drop_tests,
    elements::drop_likely_elements,
    deletion::rows,
    deletion::columns,
    deletion::uncounted,
    numbers::lower_in_bulk,
    renumbering::delete_and_renumber,
    renumbering::compact_labels,
    elements::drop_any_elements,
    characters::replace_words,
    characters::replace_characters,
    numbers::lower_one_by_one,
    numbers::lower_together,
    characters::lower_digit_pairs,
];

/// Shrinks the oracle's input until no pass can, and returns whether it changed.
pub fn run(oracle: &mut impl Oracle, validation: Validation) -> Result<bool> {
    let mut has_shrunk = false;
    let mut next = 0;
    while let Some(&pass) = PASSES.get(next) {
        if run_pass(pass, oracle, validation)? {
            has_shrunk = true;
            // The change may have made room for the earlier passes.
            next = 0;
        } else {
            next += 1;
        }
    }
    Ok(has_shrunk)
}

/// Runs one pass to its end, and returns whether any of its guesses was adopted.
fn run_pass(pass: Pass, oracle: &mut impl Oracle, validation: Validation) -> Result<bool> {
    let mut has_shrunk = false;
    let mut from = Position::default();
    while !oracle.should_stop() {
        let text = oracle.best().to_vec();
        let document = Document::new(&text);
        let structure = Structure::new(&document, validation);
        let Some(adopted) = oracle.adopt_first(pass(&structure, from))? else { break };
        has_shrunk = true;
        from = adopted;
    }
    Ok(has_shrunk)
}
