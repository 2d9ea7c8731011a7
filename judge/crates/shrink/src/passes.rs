//! The order in which guesses at a smaller input are tried.

use std::ops::Range;

use base::error::Result;
use model::InputSize;

use super::document::Document;
use super::lists::Outline;
use super::{dropping, numbers, symbols};

/// How far a pass has come. After a success it goes on from there, and not from its start.
pub type Place = [usize; 3];

/// Inputs to try, in the order of their places.
pub type Guesses<'a> = Box<dyn Iterator<Item = (Place, Vec<u8>)> + Send + 'a>;

/// Gives its guesses from a place on.
type Pass = for<'a> fn(&'a Outline<'a>, Place) -> Guesses<'a>;

/// Those that remove the most for each run come first.
const PASSES: [Pass; 12] = [
    dropping::blocks,
    dropping::rows,
    dropping::columns,
    dropping::uncounted,
    numbers::in_bulk,
    dropping::with_references,
    numbers::relabelled,
    symbols::words,
    symbols::cells,
    numbers::one_by_one,
    numbers::together,
    symbols::digit_pairs,
];

/// What stands between a guess and the solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vetting {
    Validator,
    /// A malformed input makes most solutions fail, so only guesses that keep the format are made.
    None,
}

/// Knows which inputs fail.
pub trait Oracle {
    fn best(&self) -> &[u8];

    fn is_over(&self) -> bool;

    /// Takes as the best the first guess that is simpler than it, and that fails too.
    fn adopt_first(&mut self, guesses: Guesses<'_>) -> Result<Option<Place>>;
}

/// Shrinks until no pass can. Says whether any did.
pub fn run(oracle: &mut impl Oracle, vetting: Vetting) -> Result<bool> {
    let (mut next, mut has_shrunk) = (0, false);
    while let Some(pass) = PASSES.get(next) {
        let mut reached = None;
        while !oracle.is_over() {
            let text = oracle.best().to_vec();
            let document = Document::new(&text);
            let outline = Outline::new(&document, vetting);
            let place = oracle.adopt_first(pass(&outline, reached.unwrap_or_default()))?;
            let Some(place) = place else { break };
            reached = Some(place);
        }
        has_shrunk |= reached.is_some();
        next = if reached.is_some() { 0 } else { next + 1 };
    }
    Ok(has_shrunk)
}

/// By extent, and then by bytes, which puts lower numbers and earlier letters first.
pub fn is_simpler(guess: &[u8], best: &[u8]) -> bool {
    (InputSize::of(guess), guess) < (InputSize::of(best), best)
}

/// Runs of the items of several sequences, each with its sequence's index: the longest runs of all
/// sequences first, and then ever shorter ones, down to single items.
pub fn runs(
    lengths: Vec<usize>,
    from: Place,
) -> impl Iterator<Item = (Place, usize, Range<usize>)> + Send {
    let levels = from[0]..usize::BITS as usize;
    let sequences = levels.flat_map(move |level| {
        let run = 1 << (usize::BITS as usize - 1 - level);
        let lengths = lengths.iter().copied().enumerate();
        let long_enough = lengths.filter(|&(_, length)| length > run / 2);
        Vec::from_iter(long_enough.map(|(index, length)| (level, run, index, length)))
    });
    let ahead = sequences.filter(move |&(level, _, index, _)| [level, index] >= [from[0], from[1]]);
    ahead.flat_map(move |(level, run, index, length)| {
        let first = if [level, index] == [from[0], from[1]] { from[2] } else { 0 };
        let starts = (first..length).step_by(run);
        starts.map(move |start| ([level, index, start], index, start..length.min(start + run)))
    })
}
